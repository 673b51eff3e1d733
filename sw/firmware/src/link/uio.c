/*
 * An accelerator behind Linux's uio_pdrv_genirq. That driver masks the interrupt each time it
 * comes, and a write of 1 unmasks it. The file is readable once one has come since its last read.
 *
 * The lock is flock() on a file that each operation opens for itself. One that stayed open would be
 * shared by threads and by forked children: it would not keep them apart, and a child would keep
 * the lock of a parent that had died.
 */
#if defined(__linux__) && __STDC_HOSTED__ && !defined(__ZEPHYR__)
#define ON_LINUX
#undef _GNU_SOURCE
#define _GNU_SOURCE
#undef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "sextic/uio.h"

#ifdef ON_LINUX

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#include "engine/accel/registers.h"

#define WINDOW_BYTES 4096
#define TIMEOUT_NS   1000000000 /* the longest script takes a million cycles */
#define SLEEP_NS     100000000  /* what it costs to find that the interrupt is not wired */
#define NAP_NS       100000     /* between polls, without an interrupt */
#define WIPE_POLLS   (1u << 16) /* a wipe takes under 5,000 cycles, and a poll at least 2 */

/* A session's token is odd, and this bit of it is low between operations. */
#define IN_USE 1u

#define REGISTER(uio, name) ((uio)->registers_[SX_REG_##name / 4])
#define FIELD(word, name)   ((word) >> SX_##name##_SHIFT & SX_##name##_MASK)

_Static_assert(sizeof(sigset_t) <= sizeof((sx_uio *)0)->signals_, "no room for a signal mask");

/* ---- The lock ---- */

static bool is_holder(const sx_uio *uio)
{
    return __atomic_load_n(&uio->holder_, __ATOMIC_RELAXED) == (uintptr_t)pthread_self();
}

/* Through /proc, it is the same device even if its path now leads elsewhere. */
static int reopen(const sx_uio *uio)
{
    char path[40];
    snprintf(path, sizeof path, "/proc/thread-self/fd/%d", uio->node_);
    return open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

static void close_quietly(int file)
{
    const int cause = errno;
    close(file);
    errno = cause;
}

/* Ctrl-C must not end an operation before its wipe, nor Ctrl-Z stop one that others wait for. */
static void hold_signals(sx_uio *uio)
{
    static const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t held, before = {0};
    sigfillset(&held);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&held, faults[i]);
    sigprocmask(SIG_BLOCK, &held, &before); /* on Linux, of this thread alone */
    memcpy(uio->signals_, &before, sizeof before);
}

static bool await_lock(int file)
{
    while (flock(file, LOCK_EX))
        if (errno != EINTR)
            return false;
    return true;
}

static bool take(sx_uio *uio)
{
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    const int file = reopen(uio);
    if (file < 0 || !await_lock(file)) {
        if (file >= 0)
            close_quietly(file);
        pthread_setcancelstate(cancel_state, NULL);
        return false;
    }
    __atomic_exchange_n(&uio->holder_, (uintptr_t)pthread_self(), __ATOMIC_ACQUIRE);
    hold_signals(uio);
    uio->file_ = file;
    uio->cancel_state_ = cancel_state;
    return true;
}

static void release(sx_uio *uio)
{
    const int file = uio->file_, cancel_state = uio->cancel_state_;
    sigset_t before;
    memcpy(&before, uio->signals_, sizeof before);
    __atomic_store_n(&uio->holder_, 0, __ATOMIC_RELEASE);
    flock(file, LOCK_UN); /* close() would not do it if another thread has forked meanwhile */
    close(file);
    pthread_setcancelstate(cancel_state, NULL);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

static sx_uio_fault identify(const sx_uio *uio)
{
    if (REGISTER(uio, ID) != SX_ID_VALUE)
        return SX_UIO_NO_ACCELERATOR;
    return FIELD(REGISTER(uio, VERSION), VERSION_MAJOR) == SX_VERSION_MAJOR ? SX_UIO_OK
                                                                            : SX_UIO_VERSION;
}

/* Drops all work and zeroes every register. The new ticket makes each context start afresh. */
static void wipe(const sx_uio *uio)
{
    const uint32_t datapath = REGISTER(uio, DATAPATH);
    REGISTER(uio, CONTROL) = SX_CONTROL_RESET | SX_CONTROL_CHECKED;
    REGISTER(uio, WORDS) = FIELD(datapath, DATAPATH_MAX_WORDS);
    REGISTER(uio, COMMAND) = (uint32_t)SX_OP_WIPE << SX_INSN_OP_SHIFT;
    for (unsigned polls = WIPE_POLLS; REGISTER(uio, STATUS) & SX_STATUS_BUSY && polls; polls--)
        continue;
}

/* Without the lock, every transfer of the operation fails. */
static void lock(void *system, bool held)
{
    sx_uio *uio = system;
    if (held && uio->registers_ && take(uio)) {
        if (identify(uio) != SX_UIO_OK) { /* another bitstream has been loaded */
            release(uio);
            return;
        }
        if (REGISTER(uio, TOKEN) & IN_USE) /* the last holder died */
            wipe(uio);
        const uint32_t token = REGISTER(uio, TOKEN);
        REGISTER(uio, TOKEN) = token | IN_USE;
    } else if (!held && is_holder(uio)) {
        const uint32_t token = REGISTER(uio, TOKEN);
        REGISTER(uio, TOKEN) = token & ~IN_USE;
        (void)REGISTER(uio, TOKEN); /* the write has arrived before the next holder looks */
        release(uio);
    }
}

/* ---- Transfers ---- */

static bool write_words(void *link, uint32_t offset, const uint32_t *words, size_t count)
{
    const sx_uio *uio = link;
    if (!is_holder(uio))
        return false;
    for (size_t i = 0; i < count; i++)
        uio->registers_[offset / 4] = words[i];
    return true;
}

static bool read_words(void *link, uint32_t offset, uint32_t *words, size_t count)
{
    const sx_uio *uio = link;
    if (!is_holder(uio))
        return false;
    for (size_t i = 0; i < count; i++)
        words[i] = uio->registers_[offset / 4];
    return true;
}

/* ---- The interrupt ---- */

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* It fails, with EIO, where the devicetree gives no interrupt. */
static bool unmask(const sx_uio *uio)
{
    const int32_t on = 1;
    return write(uio->file_, &on, sizeof on) == sizeof on;
}

static bool sleep_until_interrupt(const sx_uio *uio)
{
    struct pollfd file = {.fd = unmask(uio) ? uio->file_ : -1, .events = POLLIN};
    const bool expected = file.fd >= 0 && sx_uio_has_interrupt(uio);
    const struct timespec longest = {.tv_nsec = expected ? SLEEP_NS : NAP_NS};
    int32_t count;
    return ppoll(&file, 1, &longest, NULL) > 0 && read(file.fd, &count, sizeof count) > 0;
}

/* The register decides, so a line that is dead, stuck or another device's only costs time. */
static bool wait_for_event(void *system)
{
    sx_uio *uio = system;
    if (!is_holder(uio))
        return false;
    const int64_t deadline = now_ns() + TIMEOUT_NS;
    do {
        __atomic_store_n(&uio->heard_, sleep_until_interrupt(uio), __ATOMIC_RELAXED);
        if (REGISTER(uio, IRQ_STATUS))
            return true;
    } while (now_ns() < deadline);
    return false;
}

bool sx_uio_has_interrupt(const sx_uio *uio)
{
    return uio && __atomic_load_n(&uio->heard_, __ATOMIC_RELAXED);
}

/* ---- Opening ---- */

typedef char attribute[128];

static bool read_attribute(attribute text, dev_t device, const char *name)
{
    char path[80];
    snprintf(path, sizeof path, "/sys/dev/char/%u:%u/%s", major(device), minor(device), name);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const ssize_t size = read(file, text, sizeof(attribute) - 1);
    close_quietly(file);
    text[size < 0 ? 0 : size] = '\0';
    return size >= 0;
}

static sx_uio_fault fault_of_errno(sx_uio_fault if_absent)
{
    if (errno == ENOENT || errno == ENOTDIR)
        return if_absent;
    return errno == EACCES || errno == EPERM ? SX_UIO_DENIED : SX_UIO_SYSTEM;
}

/* From sysfs alone, since opening or reading a stranger's device may set it going. */
static sx_uio_fault inspect(sx_uio *uio)
{
    struct stat node;
    attribute text;
    if (fstat(uio->node_, &node))
        return SX_UIO_SYSTEM;
    if (!S_ISCHR(node.st_mode))
        return SX_UIO_NOT_UIO;
    if (!read_attribute(text, node.st_rdev, "uevent"))
        return fault_of_errno(SX_UIO_NOT_UIO);
    if (!strstr(text, "DEVNAME=uio"))
        return SX_UIO_NOT_UIO;
    if (!read_attribute(text, node.st_rdev, "name"))
        return fault_of_errno(SX_UIO_NOT_UIO);
    if (!strcasestr(text, "sextic"))
        return SX_UIO_OTHER_DEVICE;

    if (!read_attribute(text, node.st_rdev, "maps/map0/size"))
        return fault_of_errno(SX_UIO_SMALL_MAP);
    const unsigned long long size = strtoull(text, NULL, 16);
    if (!read_attribute(text, node.st_rdev, "maps/map0/offset"))
        return fault_of_errno(SX_UIO_SMALL_MAP);
    /* The map starts at a page, which may be larger than the window. */
    const unsigned long long offset = strtoull(text, NULL, 16);
    if (size < WINDOW_BYTES || offset > size - WINDOW_BYTES || offset % WINDOW_BYTES)
        return SX_UIO_SMALL_MAP;
    uio->offset_ = (size_t)offset;
    return SX_UIO_OK;
}

/* A mapping keeps its file open, so that must not be one that is ever locked. */
static sx_uio_fault map(sx_uio *uio)
{
    const int file = reopen(uio);
    if (file < 0)
        return fault_of_errno(SX_UIO_SYSTEM);
    const size_t size = uio->offset_ + WINDOW_BYTES;
    uint32_t *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close_quietly(file);
    if (start == MAP_FAILED)
        return SX_UIO_SYSTEM;
    uio->registers_ = start + uio->offset_ / 4;
    return SX_UIO_OK;
}

static sx_uio_fault greet(sx_transport *transport, sx_uio *uio)
{
    if (!take(uio))
        return SX_UIO_SYSTEM;
    const sx_uio_fault fault = identify(uio);
    if (fault == SX_UIO_OK) {
        wipe(uio);
        transport->wait = wait_for_event;
        uio->heard_ = unmask(uio);
    }
    release(uio);
    return fault;
}

sx_uio_fault sx_transport_uio(sx_transport *transport, sx_uio *uio, const char *path)
{
    if (!transport || !uio)
        return SX_UIO_ARGUMENT;
    *uio = (sx_uio){.node_ = -1};
    *transport = (sx_transport){
        .write = write_words, .read = read_words, .link = uio, .lock = lock, .system = uio};
    if (!path)
        return SX_UIO_ARGUMENT;
    uio->node_ = open(path, O_PATH | O_CLOEXEC);
    sx_uio_fault fault = uio->node_ < 0 ? fault_of_errno(SX_UIO_MISSING) : inspect(uio);
    if (fault == SX_UIO_OK)
        fault = map(uio);
    if (fault == SX_UIO_OK)
        fault = greet(transport, uio);
    if (fault != SX_UIO_OK) {
        const int cause = errno;
        if (uio->registers_)
            sx_uio_close(uio);
        else if (uio->node_ >= 0)
            close(uio->node_);
        errno = cause;
    }
    return fault;
}

void sx_uio_close(sx_uio *uio)
{
    if (!uio || !uio->registers_)
        return;
    munmap((void *)(uio->registers_ - uio->offset_ / 4), uio->offset_ + WINDOW_BYTES);
    close(uio->node_);
    *uio = (sx_uio){.node_ = -1};
}

const char *sx_uio_fault_text(sx_uio_fault fault)
{
    switch (fault) {
    case SX_UIO_OK:
        return "the device is open";
    case SX_UIO_ARGUMENT:
        return "a null pointer";
    case SX_UIO_MISSING:
        return "there is no such device: check the devicetree, and uio_pdrv_genirq.of_id";
    case SX_UIO_NOT_UIO:
        return "it is not a UIO device";
    case SX_UIO_OTHER_DEVICE:
        return "it is another UIO device: look for sextic in /sys/class/uio/*/name";
    case SX_UIO_SMALL_MAP:
        return "its map is too small: reg in the devicetree must be 4 KB, and aligned to that";
    case SX_UIO_DENIED:
        return "permission denied: the user must be able to read and write the device";
    case SX_UIO_NO_ACCELERATOR:
        return "no accelerator answers: check the bitstream, and the address in the devicetree";
    case SX_UIO_VERSION:
        return "the accelerator is of another version";
    case SX_UIO_SYSTEM:
        return "a system call failed";
    }
    return "an unknown fault";
}

#endif
