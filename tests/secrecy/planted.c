/* Faults that the checks must find. planted.py has a call of each. */
#include "burn.h"
#include "sextic/sextic.h"

static volatile uint32_t sink;
static const volatile uint8_t table[256];

void planted_branch(const sx_scalar *k)
{
    if (k->words_[0] & 1)
        sink = 0;
}

void planted_lookup(const sx_scalar *k)
{
    sink = table[k->words_[0] % 256];
    sink = 0;
}

#ifdef __thumb2__
/* Every secret takes the same blocks, and as many instructions. */
void planted_it_block(const sx_scalar *k)
{
    __asm__ volatile("tst %0, #1\n ite eq\n moveq r3, #0\n movne r3, #1"
                     :
                     : "r"(k->words_[0])
                     : "r3", "cc");
}

/* The cycle table gives every divide one price, but the processor finishes some early. */
void planted_divide(const sx_scalar *k)
{
    __asm__ volatile("udiv r3, %0, %1" : : "r"(k->words_[0]), "r"(7) : "r3");
}

/* A Cortex-M3 ends this one early too. */
void planted_long_multiply(const sx_scalar *k)
{
    __asm__ volatile("umull r2, r3, %0, %0" : : "r"(k->words_[0]) : "r2", "r3");
}
#endif

/* Valid points, but which of them is added depends on the secret. */
sx_status planted_skipped_addition(sx_context *ctx, sx_g1 *out, const sx_g1 *p, const sx_scalar *k)
{
    const sx_g1 points[2] = {*p, *p};
    return sx_g1_sum(ctx, out, points, 1 + (k->words_[0] & 1), SX_SECRET);
}

/* The engine reports to the context, and not to this mark. */
sx_status planted_shallow_burn(sx_context *ctx, sx_g1 *out, const sx_g1 *p, const sx_scalar *k)
{
    return SX_WIPED_ALONE((sx_reach(mark), sx_g1_mul(ctx, out, p, k, SX_PUBLIC)));
}

void planted_copy_in_context(sx_context *ctx, const sx_scalar *k)
{
    ctx->accel_.routines[0].formula = (void (*)(void))(uintptr_t)k->words_[0];
}
