/* The SPI driver's interrupt and power management, on emulated controllers with no FPGA. */
#include <zephyr/drivers/gpio/gpio_emul.h>
#include <zephyr/kernel.h>
#include <zephyr/pm/device.h>
#include <zephyr/ztest.h>

#include "bus.h"
#include "sextic/zephyr.h"

#define DEVICE(label) DEVICE_DT_GET(DT_NODELABEL(label))

enum { BUSY_MS = 30 };

static sx_context ctx;

static void raise_pin(struct k_timer *timer)
{
    gpio_emul_input_set(k_timer_user_data_get(timer), 0, 1);
}

static K_TIMER_DEFINE(finishing, raise_pin, NULL);

/* The milliseconds that the library's wait takes, negated if it timed out. */
static int64_t wait_for(const struct device *accelerator)
{
    const sx_transport *t = sx_zephyr_transport(accelerator);
    t->lock(t->system, true);
    const int64_t start = k_uptime_get();
    const bool in_time = t->wait(t->system);
    const int64_t passed = k_uptime_get() - start;
    t->lock(t->system, false);
    return in_time ? passed : -passed;
}

static void check_sleep(const struct device *accelerator, const struct device *gpio)
{
    zassert_ok(gpio_emul_input_set(gpio, 0, 0));
    k_timer_user_data_set(&finishing, (void *)gpio);
    k_timer_start(&finishing, K_MSEC(BUSY_MS), K_NO_WAIT);
    zassert_between_inclusive(wait_for(accelerator), BUSY_MS, 2 * BUSY_MS);
    zassert_equal(wait_for(accelerator), 0, "the line was high already");
    zassert_ok(gpio_emul_input_set(gpio, 0, 0));
    zassert_true(wait_for(accelerator) <= -CONFIG_SEXTIC_TIMEOUT_MS, "the line stayed low");
}

ZTEST(driver, test_it_sleeps_until_a_level)
{
    check_sleep(DEVICE(level), DEVICE(level_gpio));
}

ZTEST(driver, test_it_takes_an_edge_where_a_level_is_refused)
{
    check_sleep(DEVICE(edge), DEVICE(edge_gpio));
}

ZTEST(driver, test_it_polls_where_both_are_refused)
{
    zassert_equal(wait_for(DEVICE(deaf)), 0);
    zassert_equal(wait_for(DEVICE(deaf)), 0);
}

static enum pm_device_state state_of(const struct device *device)
{
    enum pm_device_state state;
    zassert_ok(pm_device_state_get(device, &state));
    return state;
}

/* Why the library did without that accelerator. */
static sx_status attempt(const struct device *accelerator)
{
    bus_counts = (struct bus_counts){0};
    zassert_equal(sx_init(&ctx, &sx_bls12_381, sx_zephyr_transport(accelerator), 0), SX_OK);
    return sx_fallback_reason(&ctx);
}

ZTEST(driver, test_it_and_its_bus_are_awake_only_for_an_operation)
{
    zassert_equal(state_of(DEVICE(deaf)), PM_DEVICE_STATE_SUSPENDED);
    zassert_equal(attempt(DEVICE(deaf)), SX_ERR_ACCEL_ABSENT);
    zassert_true(bus_counts.transfers > 0);
    zassert_equal(bus_counts.wakings, 1);
    zassert_equal(state_of(DEVICE(deaf)), PM_DEVICE_STATE_SUSPENDED);
    zassert_equal(state_of(DEVICE(bus)), PM_DEVICE_STATE_SUSPENDED);
}

ZTEST(driver, test_it_makes_no_transfer_while_suspended)
{
    zassert_ok(pm_device_action_run(DEVICE(level), PM_DEVICE_ACTION_SUSPEND));
    zassert_equal(attempt(DEVICE(level)), SX_ERR_ACCEL_LINK);
    zassert_equal(bus_counts.transfers, 0);
    zassert_ok(pm_device_action_run(DEVICE(level), PM_DEVICE_ACTION_RESUME));
    zassert_equal(attempt(DEVICE(level)), SX_ERR_ACCEL_ABSENT);
    zassert_true(bus_counts.transfers > 0);
}

ZTEST(driver, test_it_is_not_suspended_during_an_operation)
{
    const sx_transport *t = sx_zephyr_transport(DEVICE(level));
    t->lock(t->system, true);
    const int error = pm_device_action_run(DEVICE(level), PM_DEVICE_ACTION_SUSPEND);
    t->lock(t->system, false);
    zassert_equal(error, -EBUSY);
}

ZTEST_SUITE(driver, NULL, NULL, NULL, NULL, NULL);
