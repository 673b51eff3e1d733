#include "support.h"

static struct operands mine;

ZTEST(sextic, test_known_answers)
{
    for (size_t i = 0; i < app_curve_count; i++)
        zassert_true(gives_known_answer(&app_curves[i], &mine, SX_PUBLIC), "%s",
                     app_curves[i].name);
}

ZTEST(sextic, test_only_the_configured_curves_are_built)
{
    zassert_equal(sx_curve_find("bn254n") != NULL, IS_ENABLED(CONFIG_SEXTIC_WITH_BN254N));
    zassert_equal(sx_curve_find("bn638") != NULL, IS_ENABLED(CONFIG_SEXTIC_WITH_BN638));
}

ZTEST(sextic, test_the_engine_follows_the_devicetree)
{
    const bool wired = IS_ENABLED(CONFIG_SEXTIC_WITH_ACCELERATOR);
    const sx_status expected = wired ? SX_OK : SX_ERR_ACCEL_ABSENT;
    zassert_equal(sx_zephyr_init(&mine.ctx, app_curves[0].curve, 0), SX_OK);
    zassert_equal(sx_fallback_reason(&mine.ctx), expected);
    zassert_equal(sx_zephyr_init(&mine.ctx, app_curves[0].curve, SX_REQUIRE_ACCELERATOR), expected);
}

ZTEST(sextic, test_secrets_stay_off_a_link)
{
    if (!sx_zephyr_link(sx_zephyr_device()))
        ztest_test_skip();
    zassert_equal(sx_zephyr_init(&mine.ctx, app_curves[0].curve, 0), SX_OK);
    zassert_equal(sx_g1_generator(&mine.ctx, &mine.p), SX_OK);
    zassert_equal(sx_g1_add(&mine.ctx, &mine.p, &mine.p, &mine.p, SX_SECRET), SX_OK);
    zassert_equal(sx_fallback_reason(&mine.ctx), SX_ERR_ACCEL_OFF_CHIP);
}

static void work(void *known, void *passed, void *unused)
{
    static struct operands theirs;
    *(bool *)passed = gives_known_answer(known, &theirs, SX_PUBLIC);
}

/* Each runs whenever the other sleeps on the accelerator or its lock. */
ZTEST(sextic, test_threads_on_different_curves)
{
    static struct k_thread thread;
    static bool passed;
    k_thread_create(&thread, second_stack, K_THREAD_STACK_SIZEOF(second_stack), work,
                    (void *)&app_curves[1], &passed, NULL, K_PRIO_PREEMPT(1), 0, K_NO_WAIT);
    k_sleep(K_MSEC(1));
    const bool mine_passed = gives_known_answer(&app_curves[0], &mine, SX_PUBLIC);
    zassert_equal(k_thread_join(&thread, K_FOREVER), 0);
    zassert_true(mine_passed && passed);
}
