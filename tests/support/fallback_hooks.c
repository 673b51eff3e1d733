/* A transport's hooks that hand each call to tests/support/rigs.py. */
#include "sextic/transport.h"

enum { WAIT = 0x800 / 4, LOCK };

static bool wait(void *system)
{
    return ((volatile uint32_t *)system)[WAIT];
}

static void lock(void *system, bool held)
{
    ((volatile uint32_t *)system)[LOCK] = held;
}

void install_hooks(sx_transport *transport, void *window)
{
    transport->wait = wait;
    transport->lock = lock;
    transport->system = window;
}
