/* The software engine: a handle is a pointer, and temporaries are on the stack. */
#ifndef SX_SOFT_HANDLES_H
#define SX_SOFT_HANDLES_H

#include "engine/soft/field.h"

typedef struct {
    const struct sx_field *kernels;
    size_t words; /* of an element; here so that it stays in a register */
} field;

typedef uint32_t *reg;
typedef const uint32_t *creg;
typedef sx_mask flag;
typedef uint32_t digit;

#define AT(x, i)       ((x) + (size_t)(i) * f.words)
#define TEMP(x, count) uint32_t x[(size_t)(count) * f.words]
#define CALL(fn, ...)  (fn)(f, __VA_ARGS__)
#define SCRIPT         CALL
#define REPEAT(n, fn, ...)                                                                         \
    for (unsigned left_ = (n); left_; left_--)                                                     \
    CALL(fn, __VA_ARGS__)
#define FOR_DIGITS(d, n, fn, x, y)                                                                 \
    for (unsigned next_ = 0; next_ < (n); next_++)                                                 \
    (fn)(f, x, y, (d)[next_])
#define WORKSPACE(x, count, memory)                                                                \
    uint32_t x##_on_stack[(memory) ? 1 : (size_t)(count) * f.words];                               \
    const reg x = (memory) ? (memory) : x##_on_stack
#define TRAFFIC_IS_FREE    true
#define ENGINE_FUNCTION    static inline
#define OPERATION(name)    sx_soft_##name
#define INVERSION_IS_CHEAP (!SX_SMALL)

#endif
