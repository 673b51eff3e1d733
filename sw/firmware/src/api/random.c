/* Random bytes, from the caller's source. */
#include <string.h>

#include "burn.h"
#include "declassify.h"
#include "sextic/random.h"
#include "sextic/wipe.h"

/* This many random bytes are all alike with a chance of 2^-120. */
enum { STUCK_BYTES = 16 };

SX_NOINLINE static sx_status draw(const sx_random *random, uint8_t *bytes, size_t size,
                                  sx_floor *mark)
{
    sx_reach(mark);
    if (!bytes)
        return SX_ERR_ARGUMENT;
    sx_wipe(bytes, size); /* so that a callback that writes nothing is caught as stuck */
    if (!random || !random->fill || !random->fill(random->source, bytes, size))
        return SX_ERR_NO_RANDOM;
    unsigned varies = size < STUCK_BYTES;
    for (size_t i = 1; i < size; i++)
        varies |= bytes[i] ^ bytes[0];
    return SX_DECLASSIFY(varies) ? SX_OK : SX_ERR_NO_RANDOM;
}

sx_status sx_random_bytes(const sx_random *random, uint8_t *bytes, size_t size)
{
    return SX_WIPED_ALONE(draw(random, bytes, size, mark));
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
