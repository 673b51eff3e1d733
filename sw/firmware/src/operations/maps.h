/* From elements of the field to G1 or G2. */
#ifndef SX_OPERATIONS_MAPS_H
#define SX_OPERATIONS_MAPS_H

#include "jobs.h"

#if SX_WITH_HASH

#include "formulas/map_sswu.h"
#include "formulas/map_svdw.h"
#include "formulas/subgroup.h"
#include "generated/families.h"

/* u = low + 2^(32 (words - 1)) high, from two elements that lie one after the other. */
static void load_wide(field f, reg u, const uint32_t *words)
{
    TEMP(parts, 2);
    uint32_t shift[SX_MAX_WORDS] = {0};
    shift[curve_of(f)->p.words - 1] = 1;
    f_load(f, parts, words, 2);
    f_load(fp_of(f), u, shift, 1);
    f_mul_fp(f, AT(parts, 1), AT(parts, 1), u);
    f_add(f, u, parts, AT(parts, 1));
}

void OPERATION(map_to_group)(sx_context *ctx, const void *argument)
{
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    const struct sx_curve_map *map = sx_curve_map_of(curve_of(f), degree_of(f));
    const bool sswu = SX_NEED_SSWU && map->isogeny;
    TEMP(sum, POINT);
    TEMP(p, POINT);
    TEMP(u, 1);
    for (size_t i = 0; i < job->elements.count; i++) {
        load_wide(f, u, sx_list_at(&job->elements, i));
        (sswu ? map_sswu : map_svdw)(f, i ? p : sum, map, u);
        if (i)
            CALL(point_add, sum, sum, p);
    }
    SCRIPT(FAMILY(f, clear_cofactor), p, sum);
    point_store(f, job->result, p);
}

#endif

#endif
