/* What the memory-mapped and the SPI driver share. */
#ifndef SX_ZEPHYR_DEVICE_H
#define SX_ZEPHYR_DEVICE_H

#include <zephyr/kernel.h>

#include "sextic/zephyr.h"

/* What differs between them. */
struct sx_zephyr_hooks {
    /* Unmasks the interrupt. False means that there is no use in sleeping on it. NULL polls. */
    bool (*listen)(const struct device *self);
    void (*mask)(const struct device *self);
    /* Optional. Called with true before an operation and false after it, under the lock. */
    void (*claim)(const struct device *self, bool held);
};

/* The first member of either driver's data. */
struct sx_zephyr_data {
    DEVICE_MMIO_RAM;
    sx_transport transport;
    sx_link *link;
    struct k_mutex lock;
    struct k_sem raised;
    const struct device *self;
    struct sx_zephyr_hooks hooks;
    bool warned; /* of a time-out, with no interrupt since */
};

/* Adds the lock to the device's transport, and the wait too if the hooks can listen. */
void sx_zephyr_attach(const struct device *self, struct sx_zephyr_hooks hooks);

/* For the interrupt handler. */
void sx_zephyr_raise(const struct device *self);

#endif
