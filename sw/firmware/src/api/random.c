#include <string.h>

#include "api/run.h"
#include "burn.h"
#include "declassify.h"
#include "sextic/random.h"
#include "sextic/wipe.h"

/* This many bytes beyond r's leave a bias of 2^-128, and are all alike about as seldom. */
enum { MARGIN = 16 };

SX_NOINLINE static sx_status draw(const sx_random *random, uint8_t *bytes, size_t size,
                                  sx_floor *mark)
{
    sx_reach(mark);
    if (!bytes)
        return SX_ERR_ARGUMENT;
    sx_wipe(bytes, size); /* so that a callback that writes nothing is caught as stuck */
    if (!random || !random->fill || !random->fill(random->source, bytes, size))
        return SX_ERR_NO_RANDOM;
    unsigned varies = size < MARGIN;
    for (size_t i = 1; i < size; i++)
        varies |= bytes[i] ^ bytes[0];
    return SX_DECLASSIFY(varies) ? SX_OK : SX_ERR_NO_RANDOM;
}

sx_status sx_random_bytes(const sx_random *random, uint8_t *bytes, size_t size)
{
    return SX_WIPED_ALONE(draw(random, bytes, size, mark));
}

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

bool sx_random_pool_fill(void *pool, uint8_t *bytes, size_t size)
{
    sx_random_pool *left = pool;
    if (!left || !left->bytes || left->size < size)
        return false;
    memcpy(bytes, left->bytes, size);
    sx_wipe(left->bytes, size);
    left->bytes += size;
    left->size -= size;
    return true;
}
