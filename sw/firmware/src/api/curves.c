#include <string.h>

#include "curve.h"
#include "sextic/context.h"

const sx_curve *sx_curve_find(const char *name)
{
    const sx_curve *const *curve = sx_curves;
    while (*curve && (!name || strcmp((*curve)->name, name) != 0))
        curve++;
    return *curve;
}

const char *sx_curve_name(const sx_curve *curve)
{
    return curve ? curve->name : "";
}

size_t sx_curve_field_bytes(const sx_curve *curve)
{
    return curve ? (curve->p.bits + 7u) / 8 : 0;
}

size_t sx_curve_scalar_bytes(const sx_curve *curve)
{
    return curve ? (sx_order_of(curve)->r.bits + 7u) / 8 : 0;
}
