/*
 * The host links this file alone to run it on the CPU model. sextic/bench/loops.py has the rows.
 * The loops take about 6 KB of flash. -DAPP_WITHOUT_LOOPS leaves them out, or CONFIG_APP_LOOPS=n.
 */
#include "loops.h"

#include <string.h>

#define SYSTEM_REGISTER(address) (*(const volatile uint32_t *)(address))
#define CPUID                    SYSTEM_REGISTER(0xE000ED00u)
#define CPACR                    SYSTEM_REGISTER(0xE000ED88u)
#define CPACR_FPU                (1u << 20)

uint32_t app_cpuid(void)
{
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
    return CPUID;
#else
    return 0;
#endif
}

#if defined(__ARM_ARCH_8M_MAIN__) && !defined(APP_WITHOUT_LOOPS)

struct loop {
    const char *name;
    const void *code;
};
extern const struct loop app_loops[]; /* up to one without a name */
void app_run_loop(uint32_t rounds, uint32_t words[4], const void *code);

/*
 * A round is 16 copies of the body and one branch back. The body may change r2 to r4 and r12, and
 * the words at r1. It starts with the flag Z clear, r4 in flash, r5 = 2^16 - 1, r6 = 2^32 - 1 and
 * r7 = 3. All that is in flash is one section, so that its lines meet in the cache in the same way
 * in any image.
 */
/* clang-format off */
__asm__(
    ".syntax unified\n"
    ".macro loop name, body, copies=16\n"
    "    .balign 8\n"
    "    .type app_loop_\\name, %function\n"
    "app_loop_\\name:\n"
    "    .rept \\copies\n"
    "    \\body\n"
    "    .endr\n"
    "    subs r0, #1\n"
    "    bne app_loop_\\name\n"
    "    pop {r4-r7, pc}\n"
    "    .pushsection .rodata.app_loop_names, \"a\"\n"
    "9:  .asciz \"\\name\"\n"
    "    .popsection\n"
    "    .pushsection .rodata.app_loops, \"a\"\n"
    "    .word 9b, app_loop_\\name\n"
    "    .popsection\n"
    ".endm\n"

    ".pushsection .rodata.app_loops, \"a\"\n"
    "    .balign 4\n"
    "    .global app_loops\n"
    "app_loops:\n"
    ".popsection\n"

    ".pushsection .text.app_loops, \"ax\", %progbits\n"
    "    .balign 16\n"
    "    .global app_run_loop\n"
    "    .type app_run_loop, %function\n"
    "app_run_loop:\n"
    "    push {r4-r7, lr}\n"
    "    adr r4, .Lnear\n"
    "    movw r5, #0xFFFF\n"
    "    mvn r6, #0\n"
    "    movs r7, #3\n"
    "    bx r2\n"
    ".Lleaf:\n"
    "    push {lr}\n"
    "    pop {pc}\n"

    /* Twice the modelled cache, with a return at each end. A line holds two instructions. */
    "    .balign 8\n"
    ".Lnear:\n"
    "    bx lr\n"
    "    .balign 8\n"
    ".Llines:\n"
    "    .rept 2 * 511\n"
    "    add.w r2, r2, r7\n"
    "    .endr\n"
    ".Lfar:\n"
    "    bx lr\n"

    "loop empty, nop, 0\n"
    "loop alu, \"adds r2, r7\"\n"
    "loop multiply, \"mul r2, r6, r7\"\n"
#ifdef __ARM_FEATURE_DSP
    "loop umaal, \"umaal r2, r3, r6, r6; umaal r4, r12, r6, r6\", 8\n"
    "loop umaal_chain, \"umaal r2, r3, r6, r6\"\n"
#endif
    /* vmov s0, r2 and vmov r3, s1, which the assembler refuses in a build without the FPU */
    "loop fpu_move, \".inst.w 0xEE002A10; .inst.w 0xEE103A90\", 8\n"
    "loop store, \"str r2, [r1]\"\n"
    "loop untaken, \"beq.n . + 4\"\n"
    "loop it, \"it ne; addne r2, r7\", 8\n"
    "loop load, \"ldr r2, [r1]\"\n"
    "loop load_use, \"ldr r2, [r1]; adds r3, r2\", 8\n"
    "loop load_flash, \"ldr r2, [r4]\"\n"
    "loop ldm, \"ldm r1, {r2-r4, r12}\", 8\n"
    "loop stm, \"stm r1, {r2-r4, r12}\", 8\n"
    "loop push_pop, \"push {r4-r7}; pop {r4-r7}\", 8\n"
    "loop ldrd, \"ldrd r2, r3, [r1]\", 8\n"
    "loop strd, \"strd r2, r3, [r1]\", 8\n"
    "loop taken, \"b.n . + 4; nop\", 8\n"
    "loop load_pc, \"bl .Lleaf\", 8\n"
    "loop divide_16, \"udiv r2, r5, r7\", 8\n"
    "loop divide_32, \"udiv r2, r6, r7\", 8\n"
    "loop cache_hit, \"bl .Lfar - 1024\", 1\n"
    "loop cache_miss, \"bl .Llines\", 1\n"
    "loop cache_conflict, \"bl .Lnear; bl .Lfar\", 4\n"
    ".popsection\n"

    ".pushsection .ramfunc.app_loops, \"ax\", %progbits\n"
    "loop ram_empty, nop, 0\n"
    "loop ram_alu, \"add.w r2, r2, r7\"\n"
    "loop ram_load, \"ldr.w r2, [r1]\"\n"
    "loop ram_store, \"str.w r2, [r1]\"\n"
#ifdef __ARM_FEATURE_DSP
    "loop ram_kernel, \"ldr.w r4, [r1]; umaal r2, r3, r4, r6; str.w r2, [r1, #4]\", 8\n"
#endif
    ".popsection\n"

    ".pushsection .rodata.app_loops, \"a\"\n"
    "    .word 0\n"
    ".popsection\n"
    ".purgem loop\n");
/* clang-format on */

/* The first run fills the cache, and an interrupt may lengthen any. */
enum { RUNS = 6 };

bool app_time_loop(const char *name, uint32_t rounds, uint32_t (*counter)(void), uint32_t *cycles)
{
    const struct loop *loop = app_loops;
    while (loop->name && strcmp(name, loop->name) != 0)
        loop++;
    if (!loop->name || (strcmp(name, "fpu_move") == 0 && !(CPACR & CPACR_FPU)))
        return false;

    uint32_t words[4] = {0};
    *cycles = UINT32_MAX;
    for (unsigned run = 0; run < RUNS; run++) {
        const uint32_t start = counter();
        app_run_loop(rounds, words, loop->code);
        const uint32_t spent = counter() - start;
        *cycles = spent < *cycles ? spent : *cycles;
    }
    return true;
}

#else

bool app_time_loop(const char *name, uint32_t rounds, uint32_t (*counter)(void), uint32_t *cycles)
{
    (void)name;
    (void)rounds;
    (void)counter;
    (void)cycles;
    return false;
}

#endif
