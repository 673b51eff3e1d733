/*
 * The transport to a memory-mapped accelerator under Linux, through a UIO device. linux.md has
 * the devicetree. Builds for other systems leave these functions out.
 *
 * The caller owns the sx_uio. Threads and forked children may share one, each with its own context.
 *
 * Without an interrupt, or once one has been missed for 0.1 s, the library polls with naps of
 * 0.1 ms. After 1 s without progress, an operation gets SX_ERR_ACCEL_TIMEOUT and the next resets
 * the accelerator. A process that has lost its permission, or has no file descriptor left, gets
 * SX_ERR_ACCEL_LINK.
 */
#ifndef SEXTIC_UIO_H
#define SEXTIC_UIO_H

#include "sextic/transport.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What sx_transport_uio() found. The numbers are stable. */
typedef enum {
    SX_UIO_OK = 0,
    SX_UIO_ARGUMENT = 1,       /**< a null pointer */
    SX_UIO_MISSING = 2,        /**< nothing has that path */
    SX_UIO_NOT_UIO = 3,        /**< it is no UIO device, and was not opened */
    SX_UIO_OTHER_DEVICE = 4,   /**< its name in sysfs lacks "sextic", and it was not opened */
    SX_UIO_SMALL_MAP = 5,      /**< its first map is not an aligned window of 4 KB */
    SX_UIO_DENIED = 6,         /**< the process may not read and write it */
    SX_UIO_NO_ACCELERATOR = 7, /**< ID reads as something else, and nothing was written */
    SX_UIO_VERSION = 8,        /**< the accelerator has another major version */
    SX_UIO_SYSTEM = 9,         /**< a system call failed, and errno says why */
} sx_uio_fault;

typedef struct {
    volatile uint32_t *registers_; /* null unless the device is open */
    size_t offset_;                /* of those in their mapping */
    int node_;                     /* names the device, and gives no access to it */
    bool heard_;                   /* the interrupt ended the last wait */
    /* These belong to the thread that holds the lock. */
    uintptr_t holder_;
    int file_, cancel_state_;
    uint64_t signals_[16];
} sx_uio;

/**
 * Opens a device such as "/dev/uio0", wipes the accelerator, and fills in `uio` and `transport`.
 * After a fault there is nothing to close, and a context on that transport works in software.
 *
 * Each operation waits for the device's lock, and holds back its thread's signals until it ends.
 * It opens the device again for that, so the process must keep its permission, and /proc.
 *
 * @return the first fault, or SX_UIO_OK.
 * @secrecy public
 */
sx_uio_fault sx_transport_uio(sx_transport *transport, sx_uio *uio, const char *path);

/**
 * Closes the device, which no thread may be using. Its contexts then get SX_ERR_ACCEL_LINK.
 *
 * @secrecy public
 */
void sx_uio_close(sx_uio *uio);

/**
 * @return false if the device is polled, or the last wait ended without its interrupt.
 * @secrecy public
 */
bool sx_uio_has_interrupt(const sx_uio *uio);

/**
 * @return a short English phrase that names the fault and what to check, and never NULL.
 * @secrecy public
 */
const char *sx_uio_fault_text(sx_uio_fault fault);

#ifdef __cplusplus
}
#endif

#endif
