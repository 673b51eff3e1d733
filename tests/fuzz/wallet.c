/* The paths of a tree of keys. Another reader must agree, and reach the same key by levels. */
#include "sextic/wallet.h"
#include "fuzz.h"

enum { LONGEST = 32 }; /* a level takes milliseconds */

static const uint8_t material[32] = {7};
static const sx_bls_seed root = {.material = material, .material_size = sizeof material};

static void start(void)
{
    seed_text("m");
    seed_text("m/4294967295");
    seed_text("m/12381/0");
}

/* Walks the path with the C library's reader of numbers, and one child at a time. */
static bool walk(sx_bls_secret *key, struct bytes in)
{
    char text[LONGEST + 1] = {0}, *next = text + 1;
    memcpy(text, in.data, in.size);
    uint32_t indices[LONGEST];
    size_t depth = 0;
    while (next[0] == '/' && next[1] >= '0' && next[1] <= '9') {
        const unsigned long long index = strtoull(next + 1, &next, 10);
        if (index > UINT32_MAX)
            return false;
        indices[depth++] = (uint32_t)index;
    }
    if (text[0] != 'm' || next != text + in.size)
        return false;
    MUST(sx_bls_derive(ctx, key, SX_BLS_POP, &root));
    for (size_t i = 0; i < depth; i++)
        MUST(sx_wallet_child(ctx, key, key, indices[i]));
    return true;
}

static bool run(struct bytes in)
{
    if (in.size > LONGEST)
        return false;
    sx_bls_secret key, walked;
    const char *path = (const char *)in.data;
    const bool accepted = MAKES(key, sx_wallet_derive(ctx, &key, SX_BLS_POP, &root, path, in.size));
    REQUIRE(accepted == walk(&walked, in));
    REQUIRE(!accepted || sx_scalar_equal(&key.scalar_, &walked.scalar_));
    return accepted;
}

const struct target wallet_target = {"wallet", start, run};
