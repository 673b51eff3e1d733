/*
 * The near end of uio_mock.py. Linked beside the library, it takes the place of the few C library
 * functions through which the transport meets the kernel's UIO driver. Other files pass through.
 *
 * The mapping is a page without access. Each load or store there faults, and goes to the RTL.
 */
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64 /* as in uio.c, so that both mean the same symbols */
#undef _FORTIFY_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { LOAD, STORE, MAP, EVENTS, UNMASK, SLEEP }; /* as in uio_mock.py */
enum { NOBODY = 65534, FILES = 1024 };

static int64_t seen[FILES]; /* the count of interrupts that each open file last had */
static char *mapping;
static size_t mapping_size;
static struct sigaction others;

static const char *folder(void)
{
    const char *name = getenv("SEXTIC_MOCK_UIO");
    return name ? name : "/nonexistent";
}

/* Each thread has a connection of its own, by which uio_mock.py tells them apart. */
static int64_t ask(uint32_t verb, uint32_t a, uint32_t b)
{
    static __thread int line;
    static __thread pid_t owner;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strcat(strcpy(address.sun_path, folder()), "/socket");
    const uint32_t request[] = {verb, a, b};
    int64_t reply;
    for (int attempt = 0; attempt < 2; attempt++) { /* an earlier test's has been closed */
        if (attempt || owner != getpid()) {
            if (owner)
                close(line);
            line = socket(AF_UNIX, SOCK_STREAM, 0), owner = getpid();
            if (connect(line, (struct sockaddr *)&address, sizeof address))
                break;
        }
        if (send(line, request, sizeof request, MSG_NOSIGNAL) == sizeof request &&
            TEMP_FAILURE_RETRY(recv(line, &reply, sizeof reply, MSG_WAITALL)) == sizeof reply)
            return reply;
    }
    abort();
}

static bool is_node(int at, const char *path)
{
    char name[200];
    struct stat ours, theirs;
    snprintf(name, sizeof name, "%s/uio0", folder());
    return !fstatat(at, path, &theirs, AT_EMPTY_PATH) && !fstatat(AT_FDCWD, name, &ours, 0) &&
           ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

/* A negative reply is an errno. */
static bool failed(int64_t reply)
{
    if (reply < 0)
        errno = (int)-reply;
    return reply < 0;
}

/* ---- The file ---- */

int open(const char *path, int flags, ...)
{
    char moved[200];
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (!strncmp(path, "/sys/", 5)) {
        snprintf(moved, sizeof moved, "%s%s", folder(), path);
        return openat(AT_FDCWD, moved, flags);
    }
    if (flags & O_PATH || !is_node(AT_FDCWD, path))
        return openat(AT_FDCWD, path, flags, mode);
    const int user = setfsuid(geteuid() ? geteuid() : NOBODY); /* root would ignore the mode */
    const int file = openat(AT_FDCWD, path, flags);
    setfsuid((uid_t)user);
    if (file >= FILES)
        abort();
    if (file >= 0)
        seen[file] = ask(EVENTS, 0, 0);
    return file;
}

int fstat(int file, struct stat *status)
{
    const int result = fstatat(file, "", status, AT_EMPTY_PATH);
    if (is_node(file, "")) {
        status->st_mode = S_IFCHR | (status->st_mode & ~S_IFMT);
        status->st_rdev = makedev(245, 0);
    }
    return result;
}

ssize_t write(int file, const void *bytes, size_t size)
{
    if (!is_node(file, ""))
        return writev(file, &(struct iovec){(void *)bytes, size}, 1);
    return failed(size == 4 ? ask(UNMASK, *(const uint32_t *)bytes, 0) : -EINVAL) ? -1 : 4;
}

ssize_t read(int file, void *bytes, size_t size)
{
    if (!is_node(file, ""))
        return readv(file, &(struct iovec){bytes, size}, 1);
    const int64_t events = ask(EVENTS, 0, 0);
    if (failed(size != 4 ? -EINVAL : events == seen[file] ? -EAGAIN : 0))
        return -1;
    *(int32_t *)bytes = (int32_t)(seen[file] = events);
    return 4;
}

#ifndef __clang__ /* some versions of glibc declare `files` as write-only */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/* The RTL runs for that long, or to its interrupt. A sleep that nothing ends takes real time. */
int ppoll(struct pollfd *files, nfds_t count, const struct timespec *time, const sigset_t *mask)
{
    const int file = files->fd;
    if (count != 1 || mask || time->tv_sec || (file >= 0 && !is_node(file, "")))
        abort();
    const int64_t events = ask(SLEEP, (uint32_t)time->tv_nsec, file < 0 ? ~0u : seen[file]);
    files->revents = file >= 0 && events != seen[file] ? files->events & POLLIN : 0;
    if (!files->revents)
        nanosleep(time, NULL);
    return files->revents != 0;
}

/* ---- The mapping ---- */

static uint32_t offset_of(const void *address)
{
    if ((size_t)((const char *)address - mapping) >= mapping_size)
        abort();
    return (uint32_t)((const char *)address - mapping);
}

#if defined(__thumb2__)

/* Carries out a Thumb LDR or STR of one word. Any other access would be refused by the bus. */
static void on_fault(int signal, siginfo_t *info, void *context)
{
    mcontext_t *cpu = &((ucontext_t *)context)->uc_mcontext;
    const uint16_t *code = (const uint16_t *)cpu->arm_pc;
    const bool narrow = (code[0] & 0xf000) == 0x6000 || (code[0] & 0xf600) == 0x5000;
    const bool wide = (code[0] & 0xffe0) == 0xf8c0 ||
                      ((code[0] & 0xffe0) == 0xf840 && !(code[1] & 0x100)); /* no write-back */
    if (signal != SIGSEGV || !(narrow || wide))
        abort();
    unsigned long *target = (unsigned long *)cpu + 3 + (narrow ? code[0] & 7 : code[1] >> 12);
    if (code[0] & (narrow ? 0x800 : 0x10))
        *target = (uint32_t)ask(LOAD, offset_of(info->si_addr), 0);
    else
        ask(STORE, offset_of(info->si_addr), *target);
    cpu->arm_pc += narrow ? 2 : 4;

    /* An IT block moves on too. Its state is in bits 15:10 and 26:25. */
    unsigned long it = (cpu->arm_cpsr >> 8 & 0xfc) | (cpu->arm_cpsr >> 25 & 3);
    it = it & 7 ? (it & 0xe0) | (it << 1 & 0x1f) : 0;
    cpu->arm_cpsr = (cpu->arm_cpsr & ~0x0600fc00ul) | (it & 0xfc) << 8 | (it & 3) << 25;
}

#elif defined(__x86_64__)

/* Opens the page for one instruction, which the trap flag ends. */
static void on_fault(int signal, siginfo_t *info, void *context)
{
    enum { TRAP_FLAG = 0x100, WRITING = 2 };
    static uint32_t *word;
    static bool writing;
    greg_t *cpu = ((ucontext_t *)context)->uc_mcontext.gregs;
    cpu[REG_EFL] ^= TRAP_FLAG;
    if (signal == SIGSEGV) {
        const uint32_t offset = offset_of(word = info->si_addr);
        mprotect(mapping, mapping_size, PROT_READ | PROT_WRITE);
        if (!(writing = cpu[REG_ERR] & WRITING))
            *word = (uint32_t)ask(LOAD, offset, 0);
    } else {
        if (writing)
            ask(STORE, offset_of(word), *word);
        mprotect(mapping, mapping_size, PROT_NONE);
    }
}

#else /* the tests skip such a host */

static void on_fault(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)context, (void)offset_of(info->si_addr);
    abort();
}

#endif

static void *real_mmap(void *address, size_t size, int access, int flags, int file, off_t offset)
{
#ifdef SYS_mmap2
    return (void *)syscall(SYS_mmap2, address, size, access, flags, file, (long)(offset / 4096));
#else
    return (void *)syscall(SYS_mmap, address, size, access, flags, file, offset);
#endif
}

void *mmap(void *address, size_t size, int access, int flags, int file, off_t offset)
{
    if (!is_node(file, ""))
        return real_mmap(address, size, access, flags, file, offset);
    if (mapping || offset || flags != MAP_SHARED || access != (PROT_READ | PROT_WRITE))
        abort();
    if (failed(ask(MAP, (uint32_t)size, 0)))
        return MAP_FAILED;
    const struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, &others);
    sigaction(SIGTRAP, &action, NULL);
    mapping_size = size; /* of the file itself, which it keeps open as the real one would */
    return mapping = real_mmap(address, size, PROT_NONE, MAP_PRIVATE, file, 0);
}

int munmap(void *address, size_t size)
{
    if (address == mapping && size == mapping_size) {
        mapping = NULL;
        sigaction(SIGSEGV, &others, NULL);
        signal(SIGTRAP, SIG_DFL);
    }
    return (int)syscall(SYS_munmap, address, size);
}
