#include "device.h"

#include <zephyr/logging/log.h>

#ifdef CONFIG_SEXTIC_WITH_ACCELERATOR

LOG_MODULE_REGISTER(sextic, CONFIG_SEXTIC_LOG_LEVEL);

/* Without one, the kernel's semaphores and time-outs stay out of the image. */
#define OR_INTERRUPT(node) || DT_IRQ_HAS_IDX(node, 0)
#define ANY_INTERRUPT                                                                              \
    (IS_ENABLED(CONFIG_SEXTIC_SPI) DT_FOREACH_STATUS_OKAY(sextic_accelerator, OR_INTERRUPT))

static void lock(void *system, bool held)
{
    struct sx_zephyr_data *data = system;
    if (held)
        k_mutex_lock(&data->lock, K_FOREVER);
    if (data->hooks.claim)
        data->hooks.claim(data->self, held);
    if (!held)
        k_mutex_unlock(&data->lock);
}

/* The line is a level, which only the library can lower, so it is unmasked only while waiting. */
static bool wait_for_interrupt(void *system)
{
    struct sx_zephyr_data *data = system;
    k_sem_reset(&data->raised);
    const bool expired = data->hooks.listen(data->self) &&
                         k_sem_take(&data->raised, K_MSEC(CONFIG_SEXTIC_TIMEOUT_MS)) != 0;
    data->hooks.mask(data->self);
    if (expired && !data->warned) {
        LOG_WRN("%s: no interrupt within %d ms; is it wired?", data->self->name,
                CONFIG_SEXTIC_TIMEOUT_MS);
    }
    data->warned = expired;
    return !expired;
}

void sx_zephyr_raise(const struct device *self)
{
    struct sx_zephyr_data *data = self->data;
    data->hooks.mask(self);
    k_sem_give(&data->raised);
}

void sx_zephyr_attach(const struct device *self, struct sx_zephyr_hooks hooks)
{
    struct sx_zephyr_data *data = self->data;
    k_mutex_init(&data->lock);
    data->self = self;
    data->hooks = hooks;
    data->transport.system = data;
    data->transport.lock = lock;
    if (ANY_INTERRUPT && hooks.listen) {
        k_sem_init(&data->raised, 0, 1);
        data->transport.wait = wait_for_interrupt;
    }
}

/* The library calls this: see SX_ON_FALLBACK_ in CMakeLists.txt. */
void sx_zephyr_log_fallback(sx_status reason)
{
    if (reason == SX_ERR_ACCEL_OFF_CHIP)
        LOG_INF("in software: %s", sx_status_text(reason));
    else
        LOG_WRN("in software: %s", sx_status_text(reason));
}

#endif

#define ENTRY(node) DEVICE_DT_GET(node),

const struct device *sx_zephyr_device(void)
{
    /* clang-format off */
    static const struct device *const accelerators[] = {
#ifdef CONFIG_SEXTIC_WITH_ACCELERATOR
        DT_FOREACH_STATUS_OKAY(sextic_accelerator, ENTRY)
        DT_FOREACH_STATUS_OKAY(sextic_accelerator_spi, ENTRY)
#endif
        NULL,
    };
    /* clang-format on */
    if (k_is_user_context() || k_is_in_isr()) /* neither may take the driver's lock */
        return NULL;
    const struct device *const *accelerator = accelerators;
    while (*accelerator && !device_is_ready(*accelerator))
        accelerator++;
    return *accelerator;
}

static struct sx_zephyr_data *data_of(const struct device *accelerator)
{
    return accelerator && device_is_ready(accelerator) ? accelerator->data : NULL;
}

const sx_transport *sx_zephyr_transport(const struct device *accelerator)
{
    const struct sx_zephyr_data *data = data_of(accelerator);
    return data ? &data->transport : NULL;
}

sx_link *sx_zephyr_link(const struct device *accelerator)
{
    const struct sx_zephyr_data *data = data_of(accelerator);
    return data ? data->link : NULL;
}

sx_status sx_zephyr_init(sx_context *ctx, const sx_curve *curve, unsigned options)
{
    return sx_init(ctx, curve, sx_zephyr_transport(sx_zephyr_device()), options);
}
