/*
 * The accelerator engine: a handle names a register. A register holds an element of Fp2, or one of
 * Fp with c1 = 0. Two hold one of Fp3 or Fp4.
 */
#ifndef SX_ACCEL_HANDLES_H
#define SX_ACCEL_HANDLES_H

#include "engine/accel/calls.h"

typedef sx_view field;
typedef sx_handle reg;
typedef sx_handle creg;
typedef bool flag;       /* a token: the outcome stays in the device's one flag */
typedef sx_handle digit; /* likewise, and it takes the place of a routine's third handle */

#define COUNT(...)     (sizeof((creg[]){__VA_ARGS__}) / sizeof(creg))
#define BOUND(fn, ...) (&(struct sx_call){f, (sx_formula)(fn), COUNT(__VA_ARGS__), {__VA_ARGS__}})

#define AT(x, i)                    ((sx_handle)((x) + (i) * span(f)))
#define TEMP(x, count)              const reg x = claim(&f, count)
#define REPEAT(n, fn, ...)          sx_calls_run(BOUND(fn, __VA_ARGS__), n)
#define CALL(fn, ...)               REPEAT(1, fn, __VA_ARGS__)
#define SCRIPT(fn, ...)             sx_calls_script(BOUND(fn, __VA_ARGS__))
#define FOR_DIGITS(d, n, fn, x, y)  sx_calls_run_digits(BOUND(fn, x, y, 0), d, n)
#define WORKSPACE(x, count, memory) TEMP(x, ((void)(memory), (unsigned)(count)))
#define TRAFFIC_IS_FREE             false     /* the bus is slower than the multiplier */
#define ENGINE_FUNCTION    SX_NOINLINE static /* inlined, they double the code for no gain */
#define OPERATION(name)    sx_accel_##name
#define INVERSION_IS_CHEAP false /* an inversion is a long chain of dependent products */
#define ENGINE_CAN_FAIL
#define ENGINE_HAS_POWERS

#endif
