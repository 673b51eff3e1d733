/* Lets a test make a call on another thread, or in a forked child, and go on meanwhile. */
#define _GNU_SOURCE

#include <pthread.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sextic/transport.h"

typedef uintptr_t word;

/* `call` is a function and its five arguments. */
static void *run(void *call)
{
    const word *x = call;
    return (void *)((word (*)(word, word, word, word, word))x[0])(x[1], x[2], x[3], x[4], x[5]);
}

word start_thread(void *call)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, run, call) ? 0 : thread;
}

word join_thread(word thread)
{
    void *result;
    return pthread_join(thread, &result) ? ~(word)0 : (word)result;
}

word cancel_thread(word thread)
{
    return (word)pthread_cancel(thread);
}

word start_child(void *call)
{
    const pid_t child = fork();
    if (!child)
        _exit((int)(word)run(call));
    return (word)child;
}

/* Its exit status, or 128 and the signal that ended it. */
word join_child(word child)
{
    int status;
    waitpid((pid_t)child, &status, 0);
    return (word)(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

word sleep_for_ever(void)
{
    for (;;)
        pause();
}

void lock_and_unlock(const sx_transport *transport)
{
    transport->lock(transport->system, true);
    transport->lock(transport->system, false);
}
