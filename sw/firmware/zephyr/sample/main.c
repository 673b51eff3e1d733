/* Checks that e([k] g1, g2) = e(g1, [k] g2) on bls12_381. */
#include <sextic/zephyr.h>
#include <zephyr/kernel.h>

/* Some boards have a default of their own, which wins over the module's. */
BUILD_ASSERT(CONFIG_MAIN_STACK_SIZE >= CONFIG_SEXTIC_STACK_SIZE, "raise CONFIG_MAIN_STACK_SIZE");

int main(void)
{
    static sx_context ctx;
    static const uint8_t number[] = {0x12, 0x34, 0x56, 0x78};
    static sx_scalar k;
    static sx_g1 g1, p;
    static sx_g2 g2, q;

    if (sx_zephyr_init(&ctx, &sx_bls12_381, 0) != SX_OK ||
        sx_scalar_reduce(&ctx, &k, number, sizeof number) != SX_OK ||
        sx_g1_generator(&ctx, &g1) != SX_OK || sx_g2_generator(&ctx, &g2) != SX_OK ||
        sx_g1_mul(&ctx, &p, &g1, &k, SX_PUBLIC) != SX_OK ||
        sx_g2_mul(&ctx, &q, &g2, &k, SX_PUBLIC) != SX_OK) {
        printk("The points could not be made\n");
        return 0;
    }
    const sx_pair pairs[] = {{.p = &p, .q = &g2}, {.p = &g1, .q = &q, .divide = true}};
    printk("The check says: %s\n", sx_status_text(sx_pairing_check(&ctx, pairs, 2, SX_PUBLIC)));

    const sx_status reason = sx_fallback_reason(&ctx);
    if (reason == SX_OK)
        printk("It ran on the accelerator\n");
    else
        printk("It ran in software: %s\n", sx_status_text(reason));
    return 0;
}
