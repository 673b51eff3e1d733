/*
 * The decoders of points, GT and scalars. An input is a type, a format and an encoding. An element
 * must have order r, or for E1 and E2 lie on the curve. A scalar is accepted exactly below r.
 */
#include "fuzz.h"
#include "sextic/hash.h"

static sx_scalar half;

static sx_scalar small(uint8_t value)
{
    sx_scalar k;
    MUST(sx_scalar_reduce(ctx, &k, &value, 1));
    return k;
}

static void find_half(void)
{
    const sx_scalar two = small(2);
    MUST(sx_scalar_invert(ctx, &half, &two, 1));
}

/*
 * A scalar is split by an endomorphism whose eigenvalue holds in the subgroup alone. So halving and
 * doubling gives the element back only there, which owes nothing to the decoder's own test.
 */
#define HAS_ORDER_R(group, mul, add)                                                               \
    static bool group##_has_order_r(const sx_##group *a)                                           \
    {                                                                                              \
        sx_##group b;                                                                              \
        MUST(sx_##group##_##mul(ctx, &b, a, &half, SX_PUBLIC));                                    \
        MUST(sx_##group##_##add(ctx, &b, &b, &b, SX_PUBLIC));                                      \
        return sx_##group##_equal(a, &b);                                                          \
    }

HAS_ORDER_R(g1, mul, add)
HAS_ORDER_R(g2, mul, add)
HAS_ORDER_R(gt, pow, mul)

/* Compression drops y, so a point that survives it lies on the curve. */
#define IS_ON_CURVE(type, group)                                                                   \
    static bool type##_is_on_curve(const sx_##type *a)                                             \
    {                                                                                              \
        uint8_t packed[sx_##group##_size(curve, SX_FORMAT_COMPRESSED)];                            \
        uint8_t before[sx_##group##_size(curve, SX_FORMAT_RAW)], after[sizeof before];             \
        sx_##type b;                                                                               \
        MUST(sx_##type##_encode(ctx, packed, sizeof packed, SX_FORMAT_COMPRESSED, a));             \
        MUST(sx_##type##_decode(ctx, &b, SX_FORMAT_COMPRESSED, packed, sizeof packed, SX_PUBLIC)); \
        MUST(sx_##type##_encode(ctx, before, sizeof before, SX_FORMAT_RAW, a));                    \
        MUST(sx_##type##_encode(ctx, after, sizeof after, SX_FORMAT_RAW, &b));                     \
        return !memcmp(before, after, sizeof before);                                              \
    }

IS_ON_CURVE(e1, g1)
IS_ON_CURVE(e2, g2)

static sx_status gt_encode(sx_context *context, uint8_t *bytes, size_t size, sx_format format,
                           const sx_gt *in)
{
    return sx_gt_encode(context, bytes, size, format, in, SX_PUBLIC);
}

/* Whatever is accepted is valid, and has no other encoding in that format. */
#define DECODER(type, encode, valid)                                                               \
    static bool decode_##type(sx_format format, struct bytes in)                                   \
    {                                                                                              \
        sx_##type a;                                                                               \
        if (!MAKES(a, sx_##type##_decode(ctx, &a, format, in.data, in.size, SX_SECRET)))           \
            return false;                                                                          \
        uint8_t again[in.size];                                                                    \
        MUST(encode(ctx, again, in.size, format, &a));                                             \
        REQUIRE(!memcmp(again, in.data, in.size));                                                 \
        REQUIRE(type##_##valid(&a));                                                               \
        return true;                                                                               \
    }

DECODER(g1, sx_g1_encode, has_order_r)
DECODER(g2, sx_g2_encode, has_order_r)
DECODER(e1, sx_e1_encode, is_on_curve)
DECODER(e2, sx_e2_encode, is_on_curve)
DECODER(gt, gt_encode, has_order_r)

#define SEED_EACH_FORMAT(code, group, encode, element)                                             \
    for (sx_format format = 0; format < (sx_format)FORMATS; format++) {                            \
        const size_t size = sx_##group##_size(curve, format);                                      \
        uint8_t bytes[size + 1];                                                                   \
        if (size) {                                                                                \
            MUST(encode(ctx, bytes, size, format, element));                                       \
            seed(code, format, (struct bytes){bytes, size});                                       \
        }                                                                                          \
    }

static void start_points(void)
{
    sx_g1 p[2];
    sx_g2 q[2];
    find_half();
    MUST(sx_g1_identity(ctx, &p[0]));
    MUST(sx_g2_identity(ctx, &q[0]));
    MUST(sx_g1_generator(ctx, &p[1]));
    MUST(sx_g2_generator(ctx, &q[1]));
    sx_e1 any;
    const uint8_t none[1] = {0};
    const sx_status offered = sx_e1_decode(ctx, &any, SX_FORMAT_RAW, none, 0, SX_PUBLIC);
    const unsigned types = offered == SX_ERR_UNSUPPORTED ? 2 : 4; /* KSS-16 has no E1 or E2 */
    for (unsigned i = 0; i < types; i++) {
        SEED_EACH_FORMAT(i / 2 * 2, g1, sx_g1_encode, &p[i % 2])
        SEED_EACH_FORMAT(i / 2 * 2 + 1, g2, sx_g2_encode, &q[i % 2])
    }
}

static bool run_points(struct bytes in)
{
    static bool (*const decoders[])(sx_format, struct bytes) = {decode_g1, decode_g2, decode_e1,
                                                                decode_e2};
    const unsigned type = take(&in) % 4, format = take(&in) % FORMATS;
    return decoders[type](format, in);
}

static void start_gt(void)
{
    sx_g1 p;
    sx_g2 q;
    sx_gt e;
    find_half();
    MUST(sx_gt_identity(ctx, &e));
    SEED_EACH_FORMAT(0, gt, gt_encode, &e)
    MUST(sx_g1_generator(ctx, &p));
    MUST(sx_g2_generator(ctx, &q));
    MUST(sx_pairing(ctx, &e, &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC));
    SEED_EACH_FORMAT(0, gt, gt_encode, &e)
}

static bool run_gt(struct bytes in)
{
    take(&in);
    const unsigned format = take(&in) % FORMATS;
    return decode_gt(format, in);
}

static void encode_minus_one(uint8_t *bytes, size_t size)
{
    sx_scalar k = small(0), one = small(1);
    MUST(sx_scalar_sub(ctx, &k, &k, &one));
    MUST(sx_scalar_encode(ctx, bytes, size, &k));
}

static void start_scalars(void)
{
    uint8_t bytes[sx_curve_scalar_bytes(curve)];
    encode_minus_one(bytes, sizeof bytes);
    seed(0, 0, (struct bytes){bytes, sizeof bytes});
    memset(bytes, 0, sizeof bytes);
    seed(0, 0, (struct bytes){bytes, sizeof bytes});
}

/* Reduction is checked by Horner's rule, and decoding against the bytes of r - 1. */
static bool run_scalars(struct bytes in)
{
    take(&in), take(&in);
    while (in.size > 4 * sx_curve_scalar_bytes(curve))
        take(&in);
    sx_scalar reduced, sum = small(0), k;
    MUST(sx_scalar_reduce(ctx, &reduced, in.data, in.size));
    for (size_t i = 0; i < in.size; i++) {
        for (int bit = 0; bit < 8; bit++)
            MUST(sx_scalar_add(ctx, &sum, &sum, &sum));
        k = small(in.data[i]);
        MUST(sx_scalar_add(ctx, &sum, &sum, &k));
    }
    REQUIRE(sx_scalar_equal(&reduced, &sum));

    uint8_t bytes[sx_curve_scalar_bytes(curve)];
    encode_minus_one(bytes, sizeof bytes);
    const bool valid = in.size == sizeof bytes && memcmp(in.data, bytes, in.size) <= 0;
    const bool accepted = MAKES(k, sx_scalar_decode(ctx, &k, in.data, in.size));
    REQUIRE(accepted == valid);
    if (accepted) {
        MUST(sx_scalar_encode(ctx, bytes, sizeof bytes, &k));
        REQUIRE(sx_scalar_equal(&k, &reduced) && !memcmp(bytes, in.data, in.size));
    }
    return accepted;
}

const struct target points_target = {"points", start_points, run_points};
const struct target gt_target = {"gt", start_gt, run_gt};
const struct target scalars_target = {"scalars", start_scalars, run_scalars};
