#include "support.h"

static ZTEST_BMEM struct operands operands;
static ZTEST_BMEM bool passed;

static void work(void *unused1, void *unused2, void *unused3)
{
    /* Secret operations wipe what they leave, so they run more of the library. */
    passed = k_is_user_context() && gives_known_answer(&app_curves[0], &operands, SX_SECRET) &&
             sx_fallback_reason(&operands.ctx) == SX_ERR_ACCEL_ABSENT;
}

ZTEST(sextic, test_a_user_mode_thread_pairs_in_software)
{
    static struct k_thread thread;
    k_thread_create(&thread, second_stack, K_THREAD_STACK_SIZEOF(second_stack), work, NULL, NULL,
                    NULL, K_PRIO_PREEMPT(1), K_USER, K_NO_WAIT);
    zassert_equal(k_thread_join(&thread, K_FOREVER), 0);
    zassert_true(passed);
}
