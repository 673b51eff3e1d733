/* Whether a point that is checked with SX_BEFORE_LOOP has its subgroup tested there, or later. */
#ifndef SX_OPERATIONS_LOOP_TEST_H
#define SX_OPERATIONS_LOOP_TEST_H

#include "formulas/miller.h"
#include "generated/families.h"

/* Null if check_point tests it. Otherwise pairing_and_test does, with this. */
static inline loop_test *loop_test_of(field f)
{
    (void)f;
    return SX_WITH_BLS && !SX_SMALL ? FAMILY(f, loop_test) : NULL;
}

#endif
