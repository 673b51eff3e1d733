/*
 * Sextic: bilinear pairings, in software or on an accelerator.
 *
 * The caller owns all memory, and a context serves one thread at a time. An output may be one of
 * the inputs, and a call that fails leaves it untouched. Every call takes constant time unless its
 * name ends in _vartime.
 *
 * Names that end in an underscore are private, as are the macros SX_NEED_* and SX_MAX_*. A struct's
 * size and layout may change with a release or an option, so store encodings, never structs. Zero
 * any struct that you fill in yourself: it may gain optional members.
 *
 * A comment also covers the declarations right below it that have the same parameters. Besides the
 * statuses that it lists, a call can return the common ones:
 *   SX_OK               on success,
 *   SX_ERR_ARGUMENT     for a null pointer or an unknown option,
 *   SX_ERR_WRONG_CURVE  for an element that the library did not make for the context's curve,
 *   SX_ERR_ACCEL_*      if the context was made with SX_REQUIRE_ACCELERATOR,
 *   SX_ERR_NO_RANDOM    from a secret operation, if the source that sx_harden() was given fails.
 *
 * A function takes an sx_secrecy, or else its comment gives one of three classes:
 *   @secrecy public     give it no secret,
 *   @secrecy any        its operands may be secret,
 *   @secrecy secret     it takes or makes a secret key or randomness.
 */
#ifndef SEXTIC_SEXTIC_H
#define SEXTIC_SEXTIC_H

#include "sextic/encoding.h"
#include "sextic/pairing.h"

#endif
