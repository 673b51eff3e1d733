/* Sums, and the maps of one element. */
#ifndef SX_OPERATIONS_GROUPS_H
#define SX_OPERATIONS_GROUPS_H

#include "formulas/subgroup.h"
#include "generated/families.h"

void OPERATION(sum)(sx_context *ctx, const void *argument)
{
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    const struct subgroup *s = subgroup_of(f, job->group);
    TEMP(sum, s->group->size);
    TEMP(term, s->group->size);
    s->group->set_identity(f, sum);
    for (size_t i = 0; i < job->elements.count; i++) {
        s->load(f, i ? term : sum, sx_list_at(&job->elements, i));
        if (i)
            CALL(s->group->add, sum, sum, term);
    }
    s->store(f, job->result, sum);
}

static void map_gt(sx_context *ctx, const struct sx_group_job *job, void (*map)(field, reg, creg))
{
    field f = field_of(ctx, SX_G2);
    TEMP(a, FPK);
    fpk_load(f, a, job->elements.first);
    CALL(map, a, a);
    fpk_store(f, job->result, a);
}

void OPERATION(gt_square)(sx_context *ctx, const void *job)
{
    map_gt(ctx, job, cyclotomic_sqr);
}

void OPERATION(gt_frobenius)(sx_context *ctx, const void *job)
{
    map_gt(ctx, job, fpk_frobenius);
}

void OPERATION(clear_cofactor)(sx_context *ctx, const void *argument)
{
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    TEMP(a, POINT);
    TEMP(r, POINT);
    point_load(f, a, job->elements.first);
    SCRIPT(FAMILY(f, clear_cofactor), r, a);
    point_store(f, job->result, r);
}

#endif
