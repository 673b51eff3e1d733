#include "functions.h"

#include <string.h>

#include "adapters.h"

#define CTX      call->ctx
#define OUT      call->out
#define A        call->in[0]
#define B        call->in[1]
#define C        call->in[2]
#define BYTES(i) call->in[i], call->size[i]
#define N        call->count
#define OPTION   call->option
#define SECRECY  call->secrecy
#define SCRATCH  &call->scratch

/* X(sx for the library's function or app for its adapter, name, signature, arguments) */
/* clang-format off */
#define GROUP(X, g, add, negate, mul)                                                              \
    X(sx, g##_identity, "ctx >" #g " ", CTX, OUT)                                                  \
    X(sx, g##_is_identity, #g " ", A)                                                              \
    X(sx, g##_equal, #g " " #g " ", A, B)                                                          \
    X(sx, g##_##negate, "ctx >" #g " " #g " ", CTX, OUT, A)                                        \
    X(sx, g##_##add, "ctx >" #g " " #g " " #g " secrecy ", CTX, OUT, A, B, SECRECY)                \
    X(sx, g##_##mul, "ctx >" #g " " #g " scalar secrecy ", CTX, OUT, A, B, SECRECY)                \
    X(sx, g##_multi_##mul, "ctx >" #g " " #g "* scalar* count scratch secrecy ",                   \
      CTX, OUT, A, B, N, SCRATCH, SECRECY)                                                         \
    X(sx, g##_multi_##mul##_vartime, "ctx >" #g " " #g "* scalar* count scratch ",                 \
      CTX, OUT, A, B, N, SCRATCH)                                                                  \
    X(sx, g##_size, "curve option ", call->curve, OPTION)                                          \
    X(sx, g##_decode, "ctx >" #g " option bytes size secrecy ",                                    \
      CTX, OUT, OPTION, BYTES(0), SECRECY)

#define POINTS(X, g, whole)                                                                        \
    GROUP(X, g, add, negate, mul)                                                                  \
    X(sx, g##_generator, "ctx >" #g " ", CTX, OUT)                                                 \
    X(sx, g##_encode, "ctx >bytes count option " #g " ", CTX, OUT, N, OPTION, A)                   \
    X(sx, g##_sum, "ctx >" #g " " #g "* count secrecy ", CTX, OUT, A, N, SECRECY)                  \
    X(sx, g##_table_build, "ctx >" #g "_table " #g " secrecy ", CTX, OUT, A, SECRECY)              \
    X(sx, g##_table_mul, "ctx >" #g " " #g "_table scalar secrecy ", CTX, OUT, A, B, SECRECY)      \
    X(sx, whole##_decode, "ctx >" #whole " option bytes size secrecy ",                            \
      CTX, OUT, OPTION, BYTES(0), SECRECY)                                                         \
    X(sx, whole##_encode, "ctx >bytes count option " #whole " ", CTX, OUT, N, OPTION, A)           \
    X(sx, whole##_add, "ctx >" #whole " " #whole " " #whole " secrecy ", CTX, OUT, A, B, SECRECY)  \
    X(sx, whole##_clear_cofactor, "ctx >" #g " " #whole " secrecy ", CTX, OUT, A, SECRECY)

#if SX_WITH_OTHER_PAIRINGS
#define OTHER_PAIRINGS(X)                                                                          \
    X(sx, miller_loop_tate, "ctx >miller pairs count secrecy ", CTX, OUT, A, N, SECRECY)           \
    X(sx, miller_loop_ate, "ctx >miller pairs count secrecy ", CTX, OUT, A, N, SECRECY)
#else
#define OTHER_PAIRINGS(X)
#endif

#define HASH_TO(X, g)                                                                              \
    X(sx, hash_to_##g, "ctx >" #g " hash bytes size secrecy ", CTX, OUT, A, BYTES(1), SECRECY)     \
    X(sx, hash_to_##g##_nonuniform, "ctx >" #g " hash bytes size secrecy ",                        \
      CTX, OUT, A, BYTES(1), SECRECY)                                                              \
    X(sx, map_to_##g, "ctx >" #g " option bytes size secrecy ",                                    \
      CTX, OUT, OPTION, BYTES(0), SECRECY)

#if SX_WITH_HASH
#define HASH(X)                                                                                    \
    X(app, hash_start, ">hash ", OUT)                                                              \
    X(app, hash_update, "&hash bytes size ", A, BYTES(1))                                          \
    X(sx, hash_to_bytes, ">bytes count hash bytes size ", OUT, N, A, BYTES(1))                     \
    X(sx, hash_to_scalar, "ctx >scalar hash bytes size ", CTX, OUT, A, BYTES(1))                   \
    HASH_TO(X, g1)                                                                                 \
    HASH_TO(X, g2)
#else
#define HASH(X)
#endif

#if SX_WITH_BLS
#define BLS(X)                                                                                     \
    X(sx, bls_key_size, "curve option ", call->curve, OPTION)                                      \
    X(sx, bls_signature_size, "curve option ", call->curve, OPTION)                                \
    X(sx, bls_key_decode, "ctx >bls_key option bytes size ", CTX, OUT, OPTION, BYTES(0))           \
    X(sx, bls_key_encode, "ctx >bytes count bls_key ", CTX, OUT, N, A)                             \
    X(app, bls_key_prepare, "ctx >bls_prepared &bls_key ", CTX, OUT, A)                            \
    X(app, bls_key_assume_proven, "ctx >bls_key bls_key ", OUT, A)                                 \
    X(sx, bls_key_aggregate, "ctx >bls_key bls_key* count ", CTX, OUT, A, N)                       \
    X(sx, bls_stream_start, "ctx >bls_stream &bls_key ", CTX, OUT, A)                              \
    X(sx, bls_stream_verify, "ctx bls_stream bytes size ", CTX, A, BYTES(1))                       \
    X(sx, bls_verify_possession, "ctx bls_key bytes size ", CTX, A, BYTES(1))                      \
    X(app, bls_aggregate, "ctx >bytes count option bytes size ", CTX, OUT, N, OPTION, BYTES(0))    \
    X(sx, bls_aggregate_verify, "ctx claims count bytes size ", CTX, A, N, BYTES(1))               \
    X(sx, bls_fast_aggregate_verify, "ctx bls_key* count bytes size bytes size ",                  \
      CTX, A, N, BYTES(1), BYTES(2))                                                               \
    X(app, bls_batch_verify, "ctx claims count bytes size random ",                                \
      CTX, A, N, BYTES(1), (sx_random_pool){BYTES(2)})
#else
#define BLS(X)
#endif

#if SX_WITH_DRAND
#define DRAND(X)                                                                                   \
    X(sx, drand_default, "ctx >drand_chain ", CTX, OUT)                                            \
    X(sx, drand_quicknet, "ctx >drand_chain ", CTX, OUT)                                           \
    X(sx, drand_chain_decode, "ctx >drand_chain option bytes size ", CTX, OUT, OPTION, BYTES(0))   \
    X(sx, drand_parse, ">drand_beacon bytes size ", OUT, BYTES(0))                                 \
    X(sx, drand_verify, "ctx >digest drand_chain drand_beacon ", CTX, OUT, A, B)
#else
#define DRAND(X)
#endif

#define GROTH16_LOAD(X, load)                                                                      \
    X(sx, load, "ctx >groth16_key count option &bytes size ",                                      \
      CTX, app_groth16_place(OUT, N), OPTION, BYTES(0))                                            \
    X(app, load##_lined, "ctx >groth16_lined count option &bytes size ",                           \
      CTX, app_groth16_place_lined(OUT, N), OPTION, BYTES(0))

#if SX_WITH_GROTH16
#define GROTH16(X)                                                                                 \
    GROTH16_LOAD(X, groth16_key_load)                                                              \
    GROTH16_LOAD(X, groth16_key_load_forgeable)                                                    \
    X(sx, groth16_verify_vartime, "ctx groth16_key scalar* count option bytes size scratch ",      \
      CTX, app_groth16_key(A), B, N, OPTION, BYTES(2), SCRATCH)
#else
#define GROTH16(X)
#endif

#if SX_WITH_BLMQ
#define BLMQ(X)                                                                                    \
    X(sx, blmq_params_load, "ctx >blmq_params bytes size ", CTX, OUT, BYTES(0))                    \
    X(sx, blmq_verify, "ctx blmq_params bytes size digest bytes size ",                            \
      CTX, A, BYTES(1), C, BYTES(3))
#else
#define BLMQ(X)
#endif

#if SX_WITH_PS
#define PS(X)                                                                                      \
    X(sx, ps_params_load, "ctx >ps_params bytes size ", CTX, OUT, BYTES(0))                        \
    X(sx, ps_key_load, "ctx >ps_key bytes size ", CTX, OUT, BYTES(0))                              \
    X(sx, ps_verify, "ctx ps_params entries count bytes size ", CTX, A, B, N, BYTES(2))
#else
#define PS(X)
#endif

#define FUNCTIONS(X)                                                                               \
    X(sx, curve_field_bytes, "curve ", call->curve)                                                \
    X(sx, curve_scalar_bytes, "curve ", call->curve)                                               \
    X(sx, fallback_reason, "ctx ", CTX)                                                            \
    X(sx, scalar_decode, "ctx >scalar bytes size ", CTX, OUT, BYTES(0))                            \
    X(sx, scalar_reduce, "ctx >scalar bytes size ", CTX, OUT, BYTES(0))                            \
    X(sx, scalar_encode, "ctx >bytes count scalar ", CTX, OUT, N, A)                               \
    X(sx, scalar_add, "ctx >scalar scalar scalar ", CTX, OUT, A, B)                                \
    X(sx, scalar_sub, "ctx >scalar scalar scalar ", CTX, OUT, A, B)                                \
    X(sx, scalar_mul, "ctx >scalar scalar scalar ", CTX, OUT, A, B)                                \
    X(sx, scalar_invert, "ctx >scalar* scalar* count ", CTX, OUT, A, N)                            \
    X(sx, scalar_is_zero, "scalar ", A)                                                            \
    X(sx, scalar_equal, "scalar scalar ", A, B)                                                    \
    POINTS(X, g1, e1)                                                                              \
    POINTS(X, g2, e2)                                                                              \
    GROUP(X, gt, mul, invert, pow)                                                                 \
    X(sx, gt_encode, "ctx >bytes count option gt secrecy ", CTX, OUT, N, OPTION, A, SECRECY)       \
    X(sx, gt_square, "ctx >gt gt secrecy ", CTX, OUT, A, SECRECY)                                  \
    X(sx, gt_frobenius, "ctx >gt gt secrecy ", CTX, OUT, A, SECRECY)                               \
    X(sx, g2_lines_build, "ctx >g2_lines g2 secrecy ", CTX, OUT, A, SECRECY)                       \
    X(sx, pairing, "ctx >gt pairs count secrecy ", CTX, OUT, A, N, SECRECY)                        \
    X(sx, pairing_check, "ctx pairs count secrecy ", CTX, A, N, SECRECY)                           \
    X(sx, miller_loop, "ctx >miller pairs count secrecy ", CTX, OUT, A, N, SECRECY)                \
    X(sx, miller_mul, "ctx >miller miller miller secrecy ", CTX, OUT, A, B, SECRECY)               \
    X(sx, final_exponentiation, "ctx >gt miller option secrecy ", CTX, OUT, A, OPTION, SECRECY)    \
    OTHER_PAIRINGS(X) HASH(X) BLS(X) DRAND(X) GROTH16(X) BLMQ(X) PS(X)
/* clang-format on */

#define DEFINE(owner, name, signature, ...)                                                        \
    static uint32_t invoke_##name(const struct app_call *call)                                     \
    {                                                                                              \
        return (uint32_t)owner##_##name(__VA_ARGS__);                                              \
    }
FUNCTIONS(DEFINE)

#define LIST(owner, name, signature, ...) {"sx_" #name, signature, invoke_##name},
static const struct app_function functions[] = {FUNCTIONS(LIST)};

const struct app_function *app_find_function(const char *name)
{
    for (size_t i = 0; i < APP_COUNT(functions); i++) {
        if (strcmp(name, functions[i].name) == 0)
            return &functions[i];
    }
    return NULL;
}
