/* Start-up code for QEMU's mps2-an505, which exits by semihosting. */
#include <stdint.h>
#include <string.h>

extern char data_start[], data_size[], data_image[], stack_top[];
int main(void);
void reset(void);

static void leave(uint32_t status)
{
    const uint32_t application_exit[] = {0x20026, status};
    __asm__ volatile("movs r0, #0x20\n mov r1, %0\n bkpt 0xAB" ::"r"(application_exit)
                     : "r0", "r1", "memory");
}

static void fault(void)
{
    leave(99);
}

void reset(void)
{
    memcpy(data_start, data_image, (size_t)data_size);
    leave((uint32_t)main());
}

__attribute__((section(".vectors"), used)) static const struct {
    const void *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
