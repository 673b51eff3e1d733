/* Pairs the generators of bn254n, and prints the first bytes of the result. */
#include <sextic/zephyr.h>
#include <zephyr/kernel.h>

int main(void)
{
    static sx_context ctx;
    static sx_g1 p;
    static sx_g2 q;
    static sx_gt value;
    static uint8_t bytes[12 * 32];

    if (sx_zephyr_init(&ctx, &sx_bn254n, 0) != SX_OK || sx_g1_generator(&ctx, &p) != SX_OK ||
        sx_g2_generator(&ctx, &q) != SX_OK ||
        sx_pairing(&ctx, &value, &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC) != SX_OK) {
        printk("The pairing failed\n");
        return 0;
    }
    k_yield(); /* the kernel checks the stack's sentinel here, so an overflow prints no result */
    const bool accelerated = sx_fallback_reason(&ctx) == SX_OK;
    if (sx_gt_encode(&ctx, bytes, sizeof bytes, SX_FORMAT_RAW, &value, SX_PUBLIC) == SX_OK)
        printk("e(g1, g2) = %02x%02x%02x%02x..., %s\n", bytes[0], bytes[1], bytes[2], bytes[3],
               accelerated ? "on the accelerator" : "in software");
    return 0;
}
