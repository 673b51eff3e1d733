#include "bus.h"

#include <string.h>

#include <zephyr/drivers/spi.h>
#include <zephyr/pm/device.h>

#ifndef DEVICE_API /* before Zephyr 4.0 */
#define DEVICE_API(kind, name) const struct kind##_driver_api name
#endif

struct bus_counts bus_counts;

static int transceive(const struct device *self, const struct spi_config *config,
                      const struct spi_buf_set *out, const struct spi_buf_set *in)
{
    enum pm_device_state state;
    if (pm_device_state_get(self, &state) != 0 || state != PM_DEVICE_STATE_ACTIVE)
        return -EIO;
    bus_counts.transfers++;
    memset(in->buffers->buf, 0, in->buffers->len);
    return 0;
}

static int set_power(const struct device *self, enum pm_device_action action)
{
    bus_counts.wakings += action == PM_DEVICE_ACTION_RESUME;
    return 0;
}

static DEVICE_API(spi, api) = {.transceive = transceive};

PM_DEVICE_DT_DEFINE(DT_NODELABEL(bus), set_power);
DEVICE_DT_DEFINE(DT_NODELABEL(bus), NULL, PM_DEVICE_DT_GET(DT_NODELABEL(bus)), NULL, NULL,
                 POST_KERNEL, CONFIG_SPI_INIT_PRIORITY, &api);
