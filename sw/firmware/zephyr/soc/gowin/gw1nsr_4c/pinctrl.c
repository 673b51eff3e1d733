#include <errno.h>

#include <zephyr/drivers/pinctrl.h>

/* No node of this SoC has a pin state, so drivers link against this but never reach it. */
int pinctrl_configure_pins(const pinctrl_soc_pin_t *pins, uint8_t count, uintptr_t reg)
{
    ARG_UNUSED(pins);
    ARG_UNUSED(count);
    ARG_UNUSED(reg);
    return -ENOTSUP;
}
