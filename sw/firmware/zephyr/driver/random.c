#include <zephyr/kernel.h>
#include <zephyr/random/random.h>

#include "sextic/zephyr.h"

#define ENTROPY          DT_CHOSEN(zephyr_entropy)
#define ENTROPY_IS(kind) DT_NODE_HAS_COMPAT(ENTROPY, kind)

/* Zephyr counts these as secure, yet none has a source of entropy. */
#if ENTROPY_IS(zephyr_native_posix_rng) || ENTROPY_IS(zephyr_native_sim_rng)
#define PREDICTABLE 1 /* the simulator's, from a fixed seed */
#elif ENTROPY_IS(nordic_entropy_prng) || ENTROPY_IS(litex_prbs)
#define PREDICTABLE 1 /* placeholders, of Nordic's SDK and of LiteX */
#elif ENTROPY_IS(zephyr_psa_crypto_rng) && defined(CONFIG_TFM_DUMMY_PROVISIONING)
#define PREDICTABLE 1 /* TF-M's, from the seed in its published source */
#elif defined(CONFIG_TEST_CSPRNG_GENERATOR)
#define PREDICTABLE 1
#else
#define PREDICTABLE 0
#endif

static bool fill(void *source, uint8_t *bytes, size_t size)
{
    ARG_UNUSED(source);
#if defined(CONFIG_CSPRNG_ENABLED) && DT_HAS_CHOSEN(zephyr_entropy) && !PREDICTABLE
    /* A user-mode thread may not ask about a device. */
    const bool ready = k_is_user_context() || device_is_ready(DEVICE_DT_GET(ENTROPY));
    return ready && sys_csrand_get(bytes, size) == 0;
#else
    ARG_UNUSED(bytes);
    ARG_UNUSED(size);
    return false;
#endif
}

const sx_random sx_zephyr_random = {fill, NULL};
