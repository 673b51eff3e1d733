/* The bitstream routes the pins. From Zephyr 4.3, the UART's driver asks for pin control anyway. */
#ifndef PINCTRL_SOC_H
#define PINCTRL_SOC_H

#include <stdint.h>

typedef uint8_t pinctrl_soc_pin_t;

#endif
