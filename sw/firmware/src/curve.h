/* A curve is data. generated/ holds one of these for each entry of the curve table. */
#ifndef SX_CURVE_H
#define SX_CURVE_H

#include <stdbool.h>

#include "math/modular.h"
#include "sextic/curves.h"

/* The longest sum of products in Fp2, and the largest small factor: the bounds hold up to these. */
#define SX_MAX_TERMS  3
#define SX_MAX_FACTOR 24

/*
 * Elements of Fq, the twist's field: Fp2, or Fp4 on KSS-16 and Fp3 on KSS-18. The tower is
 * w^d = xi, where d is 6, or 4 on KSS-16.
 */
enum sx_constant {
    SX_ZERO,
    SX_ONE,
    /* The curve's b, then the twist's. On KSS-16, where b = 0, these and the next are a. */
    SX_B,
    SX_3B = SX_B + 2,
    SX_FROBENIUS = SX_3B + 2,          /* w^(j (p - 1)) for j = 1..5 */
    SX_FROBENIUS_Q = SX_FROBENIUS + 5, /* w^(j (q - 1)) for j = 1, 2, which lie in Fp */
    SX_PHI = SX_FROBENIUS_Q + 2,       /* beta: see point_endomorphism() */
    SX_PSI,                            /* psi(x, y) = (x^p cx, y^p cy) = [p] on G2 */
    SX_CONSTANT_COUNT = SX_PSI + 2,

    /* A KSS curve's elements take more registers, so it does without what it can. */
    SX_KSS_CONJUGATORS = SX_3B, /* coordinate j is (i^j)^(p - 1). The curve's 3b is small. */
    SX_KSS_PSI = SX_FROBENIUS + 1,
    SX_KSS_CONSTANT_COUNT = SX_PSI
};

/* A public integer in signed digits, most significant first. Each digit is odd or zero. */
struct sx_digits {
    const int8_t *digit;
    uint16_t count;
    uint8_t largest;
    uint8_t weight; /* how many are not zero, or 255 if more are */
};

/*
 * Writes a scalar as c[0] + c[1] x + ..., with short signed c[j], where x is the eigenvalue of the
 * group's endomorphism. See math/split.c.
 */
struct sx_split {
    uint8_t dimension;
    uint8_t words;            /* of a c[j], and of an entry of the basis */
    uint16_t bits;            /* of a c[j], its sign included */
    const uint32_t *rounding; /* for each basis vector, r.words + 2 words */
    const uint32_t *basis;    /* negated, a vector at a time */
    const uint32_t *ones;     /* 1 + x + ... + x^(dimension - 1) mod r */
};

/*
 * A Miller loop is a string. Its first character says whether T starts as Q or as -Q, and each
 * other one is a step with its line.
 */
enum {
    SX_STEP_DOUBLE = 'D',
    SX_STEP_ADD = '+',
    SX_STEP_SUBTRACT = '-',
    SX_STEP_ADD_PSI = 'P',
    SX_STEP_SUBTRACT_PSI2 = 'N',
    SX_STEP_SUBTRACT_PSI4 = 'M',
    SX_STEP_RESTART = 'R', /* see restart_from() in formulas/miller.h */
};

/* What only a KSS curve has. The arrays are for Fp, then Fq. */
struct sx_kss {
    struct sx_digits order;  /* r */
    struct sx_digits half_u; /* (u - 1) / 2 on KSS-16 */
    struct sx_kss_roots {
        struct sx_digits power; /* (t + 1) / 2, where the field has 2^s t units and t is odd */
        const uint32_t *unity;  /* of order 2^s, as plain integers */
        uint8_t twos;           /* s */
    } roots[2];
};

/*
 * The choices that docs/kss.md compares. A build may set them, and the defaults are the fastest.
 * The parts of a scalar on G2 and GT are by powers of p, unless SX_KSS18_BASE_U.
 */
#define SX_PROJECTIVE_LOOP    0
#define SX_SPARSE_LOOP        1
#define SX_PSEUDO_SPARSE_LOOP 2
#ifndef SX_KSS16_PARTS
#define SX_KSS16_PARTS 8
#endif
#ifndef SX_KSS18_BASE_U
#define SX_KSS18_BASE_U 0
#endif

struct sx_field;

struct sx_curve {
    const char *name;
    enum { SX_NO_EIP, SX_EIP197, SX_EIP2537 } ethereum;
    enum { SX_BN, SX_BLS12, SX_KSS16, SX_KSS18 } family;
    enum { SX_D_TWIST, SX_M_TWIST } twist; /* b' = b / xi, or b xi */
    uint8_t degree, twist_degree;
    bool has_maps;
    uint8_t xi_real;       /* xi = xi_real + i, and 0 on KSS */
    int8_t small_3b[2][2]; /* 3b and 3b' as x + y i, or zeros if they are large */
    bool short_test;       /* BN: see formulas/membership.h */
    struct sx_modulus p;
    const struct sx_field *fields; /* the software engine's Fp and Fq */
    const uint32_t *constants;     /* by enum sx_constant, in Montgomery form */
    const uint32_t *g1, *g2;       /* the generators' coordinates, as plain integers */
    struct sx_digits u;
    struct sx_digits root; /* (p - 3) / 4, in positive digits */
    const char *miller;
#if SX_NEED_KSS
    const struct sx_kss *kss;
#endif
#if SX_WITH_OTHER_PAIRINGS
    const char *tate, *ate;
#endif
};

/* Ends with a null pointer. */
extern const struct sx_curve *const sx_curves[];

/* What scalars need. No curve points at it, so that an image without scalars does not hold it. */
struct sx_order {
    struct sx_modulus r;
    struct sx_split splits[2]; /* by phi for G1, and by p for G2 and GT */
    const uint32_t *to_exact;  /* 1 / m mod r, where the fast pairing is the exact one to the m */
};

extern const struct sx_order *const sx_orders[];

static inline const struct sx_order *sx_order_of(const struct sx_curve *curve)
{
    size_t i = 0;
    while (sx_curves[i]->name != curve->name) /* a dynamic linker may have copied the struct */
        i++;
    return sx_orders[i];
}

/* These are constants where they can be, which removes the code of families that are not built. */
static inline bool sx_is_bn(const struct sx_curve *curve)
{
    return SX_NEED_BN && (!(SX_NEED_BLS12 || SX_NEED_KSS) || curve->family == SX_BN);
}

/* Macros, since a branch that is still there when the compiler weighs inlining changes the code. */
#define sx_is_kss(curve)                                                                           \
    (SX_NEED_KSS && (!(SX_NEED_BN || SX_NEED_BLS12) || (curve)->family >= SX_KSS16))
#define sx_is_kss16(curve)                                                                         \
    (SX_NEED_KSS16 && sx_is_kss(curve) && (!SX_NEED_KSS18 || (curve)->family == SX_KSS16))

#define SX_PROPERTY(some_have, some_lack, test) ((some_have) && (!(some_lack) || (test)))
#define sx_is_above_fp2(curve) SX_PROPERTY(SX_NEED_ABOVE_FP2, SX_NEED_FP2, (curve)->degree > 2)
#define sx_has_maps(curve) SX_PROPERTY(SX_NEED_MAPS, SX_NEED_CURVE_WITHOUT_MAPS, (curve)->has_maps)

static inline const struct sx_kss *sx_kss_of(const struct sx_curve *curve)
{
#if SX_NEED_KSS
    return curve->kss;
#else
    static const struct sx_kss none;
    (void)curve;
    return &none;
#endif
}

/* Of Fq over Fp. */
static inline unsigned sx_degree(const struct sx_curve *curve)
{
    return !sx_is_kss(curve) ? 2 : sx_is_kss16(curve) ? 4 : 3;
}

/* Of the twist, and of Fpk over Fq. */
static inline unsigned sx_twist_degree(const struct sx_curve *curve)
{
    return sx_is_kss16(curve) ? 4 : 6;
}

#endif
