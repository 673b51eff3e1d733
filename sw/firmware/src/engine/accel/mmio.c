#include "engine/accel/device.h"

static volatile uint32_t *mapped(void *base, uint32_t offset)
{
    return (volatile uint32_t *)base + offset / 4;
}

static bool mmio_write(void *base, uint32_t offset, const uint32_t *words, size_t count)
{
    volatile uint32_t *target = mapped(base, offset);
    for (size_t i = 0; i < count; i++)
        *target = words[i];
    return true;
}

static bool mmio_read(void *base, uint32_t offset, uint32_t *words, size_t count)
{
    const volatile uint32_t *source = mapped(base, offset);
    for (size_t i = 0; i < count; i++)
        words[i] = *source;
    return true;
}

volatile uint32_t *sx_mapped_registers(const sx_transport *t)
{
    return t->write == mmio_write && t->read == mmio_read ? t->link : NULL;
}

void sx_transport_mmio(sx_transport *transport, void *base)
{
    *transport = (sx_transport){.write = mmio_write, .read = mmio_read, .link = base};
}
