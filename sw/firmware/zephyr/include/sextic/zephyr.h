/* The library under Zephyr, with the accelerator that the devicetree describes. */
#ifndef SEXTIC_ZEPHYR_H
#define SEXTIC_ZEPHYR_H

#include <zephyr/device.h>

#include "sextic/link.h"
#include "sextic/random.h"
#include "sextic/sextic.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * sx_init() with sx_zephyr_device(), and so in software if there is none. Each thread needs a
 * context of its own. Interrupt handlers and user-mode threads may not use an accelerator, so a
 * context that they make computes in software.
 *
 * @retval SX_OK also without a usable accelerator: sx_fallback_reason() says why.
 * @retval SX_ERR_ARGUMENT a null pointer or an unknown option.
 * @retval SX_ERR_ACCEL_* only with SX_REQUIRE_ACCELERATOR.
 * @secrecy public
 */
sx_status sx_zephyr_init(sx_context *ctx, const sx_curve *curve, unsigned options);

/**
 * @return the first accelerator that is ready for this caller, memory-mapped ones first, or NULL.
 * @secrecy public
 */
const struct device *sx_zephyr_device(void);

/** For sx_init(). @return NULL if `accelerator` is NULL or not ready. @secrecy public */
const sx_transport *sx_zephyr_transport(const struct device *accelerator);

/**
 * For sx_link_test().
 *
 * @return NULL as above, and if the accelerator is memory-mapped.
 * @secrecy public
 */
sx_link *sx_zephyr_link(const struct device *accelerator);

/**
 * The system's secure generator, sys_csrand_get(). Where the board has none, or only one for tests,
 * whatever draws from this returns SX_ERR_NO_RANDOM.
 */
extern const sx_random sx_zephyr_random;

#ifdef __cplusplus
}
#endif

#endif
