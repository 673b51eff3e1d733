#include <string.h>

#include <zephyr/random/random.h>

#include "support.h"

/* None of these has a source of entropy, whatever sys_csrand_get() hands out there. */
#if defined(CONFIG_ARCH_POSIX) || defined(CONFIG_TFM_DUMMY_PROVISIONING) ||                        \
    !DT_HAS_CHOSEN(zephyr_entropy)

ZTEST(sextic, test_a_generator_for_tests_is_never_used)
{
    uint8_t bytes[32];
    if (IS_ENABLED(CONFIG_CSPRNG_ENABLED) || IS_ENABLED(CONFIG_TEST_CSPRNG_GENERATOR))
        zassert_ok(sys_csrand_get(bytes, sizeof bytes));
    zassert_equal(sx_random_bytes(&sx_zephyr_random, bytes, sizeof bytes), SX_ERR_NO_RANDOM);
}

#else

ZTEST(sextic, test_two_draws_differ)
{
    uint8_t first[32], second[32];
    zassert_equal(sx_random_bytes(&sx_zephyr_random, first, sizeof first), SX_OK);
    zassert_equal(sx_random_bytes(&sx_zephyr_random, second, sizeof second), SX_OK);
    zassert_true(memcmp(first, second, sizeof first) != 0);
}

#endif
