#define DT_DRV_COMPAT sextic_accelerator_spi

#include <errno.h>

#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/spi.h>
#include <zephyr/logging/log.h>
#include <zephyr/pm/device.h>
#include <zephyr/pm/device_runtime.h>
#include <zephyr/version.h>

#include "device.h"

LOG_MODULE_DECLARE(sextic, CONFIG_SEXTIC_LOG_LEVEL);

struct link_config {
    struct spi_dt_spec bus;
    struct gpio_dt_spec irq; /* its port is NULL if none is wired */
};

struct link_data {
    struct sx_zephyr_data shared;
    struct gpio_callback callback;
    gpio_flags_t trigger; /* 0 once the controller has refused both kinds */
    bool awake, holds_bus, holds_self;
    sx_link link;
};

static bool transfer(void *port, const uint8_t *out, uint8_t *in, size_t count)
{
    const struct link_data *data = port;
    const struct link_config *config = data->shared.self->config;
    const struct spi_buf sent = {.buf = (void *)out, .len = count};
    const struct spi_buf received = {.buf = in, .len = count};
    return data->awake &&
           spi_transceive_dt(&config->bus, &(struct spi_buf_set){.buffers = &sent, .count = 1},
                             &(struct spi_buf_set){.buffers = &received, .count = 1}) == 0;
}

static void poll_instead(const struct device *self, int error)
{
    struct link_data *data = self->data;
    data->trigger = 0;
    LOG_WRN("%s: irq-gpios cannot interrupt (%d), so the driver polls", self->name, error);
}

/* Many controllers interrupt on edges alone, and some have no channel left for this pin. */
static bool listen_to_pin(const struct device *self)
{
    const struct link_config *config = self->config;
    struct link_data *data = self->data;
    while (data->trigger) {
        const int error = gpio_pin_interrupt_configure_dt(&config->irq, data->trigger);
        if (!error) /* the edge may have come already */
            return gpio_pin_get_dt(&config->irq) == 0;
        if (data->trigger == GPIO_INT_LEVEL_ACTIVE)
            data->trigger = GPIO_INT_EDGE_TO_ACTIVE;
        else
            poll_instead(self, error);
    }
    return false;
}

static void mask_pin(const struct device *self)
{
    const struct link_config *config = self->config;
    const struct link_data *data = self->data;
    if (data->trigger)
        (void)gpio_pin_interrupt_configure_dt(&config->irq, GPIO_INT_DISABLE);
}

static void on_pin(const struct device *port, struct gpio_callback *callback, gpio_port_pins_t pins)
{
    ARG_UNUSED(port);
    ARG_UNUSED(pins);
    sx_zephyr_raise(CONTAINER_OF(callback, struct link_data, callback)->shared.self);
}

/* An operation makes a hundred transfers, so the bus stays awake for the whole of it. */
static void claim(const struct device *self, bool held)
{
    const struct link_config *config = self->config;
    struct link_data *data = self->data;
    if (held) {
        data->holds_bus = pm_device_runtime_get(config->bus.bus) == 0;
        data->holds_self = pm_device_runtime_get(self) == 0;
        pm_device_busy_set(self);
        return;
    }
    pm_device_busy_clear(self);
    if (data->holds_self)
        (void)pm_device_runtime_put(self);
    if (data->holds_bus)
        (void)pm_device_runtime_put(config->bus.bus);
}

/* A suspended device makes no transfer, and releases its interrupt pin. */
static int set_power(const struct device *self, enum pm_device_action action)
{
    const struct link_config *config = self->config;
    struct link_data *data = self->data;
    switch (action) {
    case PM_DEVICE_ACTION_RESUME: {
        const int error = config->irq.port ? gpio_pin_configure_dt(&config->irq, GPIO_INPUT) : 0;
        data->awake = !error;
        return error;
    }
    case PM_DEVICE_ACTION_SUSPEND:
        if (pm_device_is_busy(self))
            return -EBUSY;
        data->awake = false;
        if (config->irq.port) /* where that is refused, it stays an input */
            (void)gpio_pin_configure(config->irq.port, config->irq.pin, GPIO_DISCONNECTED);
        return 0;
    default: /* the library sets the accelerator up again if it has lost power */
        return 0;
    }
}

static int start(const struct device *self)
{
    const struct link_config *config = self->config;
    struct link_data *data = self->data;
    if (!spi_is_ready_dt(&config->bus) || (config->irq.port && !gpio_is_ready_dt(&config->irq))) {
        LOG_ERR("%s: its SPI or GPIO controller is not ready", self->name);
        return -ENODEV;
    }
    if (config->irq.port) {
        gpio_init_callback(&data->callback, on_pin, BIT(config->irq.pin));
        data->trigger = GPIO_INT_LEVEL_ACTIVE;
        const int error = gpio_add_callback_dt(&config->irq, &data->callback);
        if (error)
            poll_instead(self, error);
    }
    sx_transport_spi(&data->shared.transport, &data->link, transfer, data);
    data->shared.link = &data->link;
    sx_zephyr_attach(
        self, (struct sx_zephyr_hooks){data->trigger ? listen_to_pin : NULL, mask_pin, claim});
    return pm_device_driver_init(self, set_power);
}

/* A controller in mode 0 with the high bit first is the default. */
#if KERNEL_VERSION_NUMBER >= 0x040300
#define BUS(n) SPI_DT_SPEC_INST_GET(n, SPI_WORD_SET(8))
#else
#define BUS(n) SPI_DT_SPEC_INST_GET(n, SPI_WORD_SET(8), 0)
#endif

#define DEFINE(n)                                                                                  \
    BUILD_ASSERT(DT_INST_PROP(n, spi_max_frequency) <= 8000000, "the link runs at up to 8 MHz");   \
    static const struct link_config config_##n = {BUS(n),                                          \
                                                  GPIO_DT_SPEC_INST_GET_OR(n, irq_gpios, {0})};    \
    static struct link_data data_##n;                                                              \
    PM_DEVICE_DT_INST_DEFINE(n, set_power);                                                        \
    DEVICE_DT_INST_DEFINE(n, start, PM_DEVICE_DT_INST_GET(n), &data_##n, &config_##n, POST_KERNEL, \
                          CONFIG_SEXTIC_INIT_PRIORITY, NULL);

DT_INST_FOREACH_STATUS_OKAY(DEFINE)
