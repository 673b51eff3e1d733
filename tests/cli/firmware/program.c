/* Somebody else's functions, for test_cli_profile_elf.py. */
#include <setjmp.h>

#define APART __attribute__((noipa))

extern char heap[];
static volatile int given = 40, cleared;
static const int table[] = {1, 2};
static jmp_buf escape;

APART __attribute__((section(".quick"))) int in_ram(int x)
{
    return x + 2;
}

int uses_its_memory(void)
{
    *(volatile int *)(heap + 30000) = given + cleared;
    return in_ram(*(volatile int *)(heap + 30000));
}

int uses_floats(void)
{
    return (int)((float)given * 1.5f);
}

APART int descend(int depth)
{
    if (depth)
        cleared = descend(depth - 1);
    return given;
}

int recurses(void)
{
    return descend(3) + descend(500);
}

APART void throws(void)
{
    longjmp(escape, 1);
}

APART void afterwards(void)
{
    cleared = 1;
}

int catches(void)
{
    if (!setjmp(escape))
        throws();
    afterwards();
    return 0;
}

APART int read_at(const volatile int *address)
{
    return *address;
}

int reads_a_peripheral(void)
{
    return read_at((int *)0x40001234) + 1;
}

void writes_past_its_ram(void)
{
    *(volatile int *)0x24020000 = 1;
}

void writes_to_flash(void)
{
    *(volatile int *)table = 1;
}

void calls_null(void)
{
    ((void (*)(void))cleared)();
}

void calls_nowhere(void)
{
    ((void (*)(void))0x09000001)();
}

void spins(void)
{
    while (given) {
    }
}

int overflows(void)
{
    return descend(1000000);
}
