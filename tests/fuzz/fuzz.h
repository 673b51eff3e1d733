/*
 * What the fuzz targets share. Each makes its own valid seeds. A decoder's output must encode back
 * to the same bytes, or be untouched if it refuses, and only a genuine input may verify or decrypt.
 */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "sextic/random.h"
#include "sextic/sextic.h"

struct bytes {
    const uint8_t *data;
    size_t size;
};

struct target {
    const char *name;
    void (*start)(void);             /* makes its fixtures, and calls seed() with valid inputs */
    bool (*run)(struct bytes input); /* returns whether the input was accepted */
};

extern const struct target points_target, gt_target, scalars_target, packets_target, bls_target,
    drand_json_target, drand_beacon_target, groth16_target, link_target, console_target, rpc_target,
    commitments_target, tlock_target, wallet_target, kzg_target, bbs_target;

/* Those of --curve. */
extern const sx_curve *curve;
extern const char *curve_name;
extern sx_context *const ctx;

/* More than there are, so that a new format is fuzzed as soon as it has a size. */
enum { FORMATS = 16 };

_Noreturn void broken(const char *file, int line, const char *promise);
#define REQUIRE(promise) ((promise) ? (void)0 : broken(__FILE__, __LINE__, #promise))
#define MUST(call)       REQUIRE((call) == SX_OK)

/* Whether a call that writes `size` bytes at `out` succeeded. If not, it must have left them. */
#define WRITES(out, size, call)                                                                    \
    (memset(out, UNTOUCHED, size),                                                                 \
     (call) == SX_OK ? true : (REQUIRE(is_untouched(out, size)), false))
#define MAKES(out, call) WRITES(&(out), sizeof(out), call)
enum { UNTOUCHED = 0xA7 };
bool is_untouched(const void *memory, size_t size);

/* Adds an input to the corpus: two bytes that choose what to do, and then `body`. */
void seed(unsigned first, unsigned second, struct bytes body);
void seed_text(const char *text);

/* Takes a byte off the front. An empty input gives zeros. */
uint8_t take(struct bytes *input);

bool same(struct bytes a, struct bytes b);

/* Whether one bit differs in each of several bytes, as when compressed points are negated. */
bool only_signs_differ(struct bytes a, struct bytes b);

/* The same bytes after each call. */
const sx_random *repeatable_random(void);

/* zlib's CRC-32 a bit at a time, continued over `data`. */
uint32_t crc32_of(uint32_t crc, const void *data, size_t size);

#endif
