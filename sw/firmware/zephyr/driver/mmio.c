#define DT_DRV_COMPAT sextic_accelerator

#include <zephyr/irq.h>

#include "device.h"

struct mmio_config {
    DEVICE_MMIO_ROM;
    void (*connect)(void); /* NULL without an interrupt */
    unsigned irq;
};

static bool listen_to_irq(const struct device *self)
{
    const struct mmio_config *config = self->config;
    irq_enable(config->irq);
    return true;
}

static void mask_irq(const struct device *self)
{
    const struct mmio_config *config = self->config;
    irq_disable(config->irq);
}

static int start(const struct device *self)
{
    const struct mmio_config *config = self->config;
    struct sx_zephyr_data *data = self->data;
    DEVICE_MMIO_MAP(self, K_MEM_CACHE_NONE);
    sx_transport_mmio(&data->transport, (void *)DEVICE_MMIO_GET(self));
    sx_zephyr_attach(self,
                     (struct sx_zephyr_hooks){config->connect ? listen_to_irq : NULL, mask_irq});
    if (config->connect)
        config->connect();
    return 0;
}

/* clang-format off */
/* A GIC's specifier says that the line is a level. An NVIC's has no such cell. */
#define TRIGGER(n) COND_CODE_1(DT_INST_IRQ_HAS_CELL(n, flags), (DT_INST_IRQ(n, flags)), (0))

#define CONNECT(n)                                                                                 \
    static void connect_##n(void)                                                                  \
    {                                                                                              \
        IRQ_CONNECT(DT_INST_IRQN(n), DT_INST_IRQ(n, priority), sx_zephyr_raise,                    \
                    DEVICE_DT_INST_GET(n), TRIGGER(n));                                            \
    }

#define DEFINE(n)                                                                                  \
    IF_ENABLED(DT_INST_IRQ_HAS_IDX(n, 0), (CONNECT(n)))                                            \
    static const struct mmio_config config_##n = {                                                 \
        DEVICE_MMIO_ROM_INIT(DT_DRV_INST(n)),                                                      \
        IF_ENABLED(DT_INST_IRQ_HAS_IDX(n, 0), (.connect = connect_##n, .irq = DT_INST_IRQN(n),))   \
    };                                                                                             \
    static struct sx_zephyr_data data_##n;                                                         \
    DEVICE_DT_INST_DEFINE(n, start, NULL, &data_##n, &config_##n, POST_KERNEL,                     \
                          CONFIG_SEXTIC_INIT_PRIORITY, NULL);

DT_INST_FOREACH_STATUS_OKAY(DEFINE)
