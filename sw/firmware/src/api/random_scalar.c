#include "api/run.h"
#include "burn.h"
#include "declassify.h"
#include "sextic/random.h"

/* This many bytes beyond r's leave a bias of 2^-128. */
enum { MARGIN = 16 };

SX_NOINLINE static sx_status draw_scalar(const sx_context *ctx, sx_scalar *out,
                                         const sx_random *random, sx_floor *mark)
{
    sx_reach(mark);
    if (!sx_usable(ctx) || !out)
        return SX_ERR_ARGUMENT;
    const size_t size = sx_curve_scalar_bytes(ctx->curve_) + MARGIN;
    uint8_t bytes[4 * SX_MAX_WORDS + MARGIN];
    sx_scalar k;
    TRY(sx_random_bytes(random, bytes, size));
    TRY(sx_scalar_reduce(ctx, &k, bytes, size));
    if (SX_DECLASSIFY(sx_scalar_is_zero(&k)))
        return SX_ERR_NO_RANDOM;
    *out = k;
    return SX_OK;
}

sx_status sx_random_scalar(const sx_context *ctx, sx_scalar *out, const sx_random *random)
{
    return SX_WIPED_BESIDE(ctx, draw_scalar(ctx, out, random, mark));
}
