/* A field over any modulus, with no more in it than the kernels of a fixed width use. */
#include "engine/soft/field.h"

/* `table` is laid out by sextic.generate.bounds. The view is Fp2's, which serves for Fp too. */
const struct sx_field *kernel_field(const uint32_t *table, sx_binary *add, sx_binary *sub)
{
    static struct sx_curve curve;
    static struct sx_field fields[2];
    curve.p.minus_inverse = table[0];
    fields[0] = fields[1] = (struct sx_field){table + 4, 0, &curve, .add = add, .sub = sub};
    return &fields[1];
}
