/* How the library reaches an accelerator's registers. */
#ifndef SEXTIC_TRANSPORT_H
#define SEXTIC_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /** Both move `count` words through the one register at `offset`; false means a link error.
     * A link may hold writes back, in order, until the next read. */
    bool (*write)(void *link, uint32_t offset, const uint32_t *words, size_t count);
    bool (*read)(void *link, uint32_t offset, uint32_t *words, size_t count);
    void *link;
    /** Whether operands leave the chip on their way. */
    bool off_chip;

    /**
     * Optional. Sleeps until the accelerator's interrupt line is high, or for a while where none is
     * wired. Returning false says that the time-out has passed. Without it, the library polls.
     */
    bool (*wait)(void *system);
    /** Optional. Called with true before an operation and false after it, to share the device. */
    void (*lock)(void *system, bool held);
    void *system;
} sx_transport;

/**
 * Fills in the transport of an accelerator that is mapped into memory at `base`.
 *
 * @secrecy public
 */
void sx_transport_mmio(sx_transport *transport, void *base);

#ifdef __cplusplus
}
#endif

#endif
