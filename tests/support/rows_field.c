/* A field over any modulus, with no more in it than the row kernels use. */
#include "engine/soft/field.h"

/* `table` is laid out by sextic.generate.bounds. The next field after this one is Fp2's. */
const struct sx_field *rows_field(const uint32_t *table, unsigned words, sx_binary *add,
                                  sx_binary *sub, sx_accumulate *accumulate, sx_fold *fold)
{
    static struct sx_curve curve;
    static struct sx_field fields[2];
    curve.p.words = (uint16_t)words;
    fields[0] = (struct sx_field){.modulus = table + 4, .curve = &curve, .add = add, .sub = sub};
    fields[1] = (struct sx_field){.modulus = table + 4, .curve = &curve};
    fields[0].mul = sx_fp_mul_rows;
    fields[0].accumulate = accumulate;
    fields[0].fold = fold;
    return fields;
}

const uint32_t rows_field_bytes = sizeof(struct sx_field);
