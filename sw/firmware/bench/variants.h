/* The operations that bench.h declares. */
#ifndef BENCH_VARIANTS_H
#define BENCH_VARIANTS_H

#include "engine/contract.h"

/* The library's operations come along for their helpers, under names that do not clash. */
#pragma GCC diagnostic ignored "-Wunused-function"
#undef OPERATION
#define OPERATION(name) VARIANT(unused_##name)
#include "operations/multiples.h"

#include "affine_miller.h"
#include "regular.h"
#include "windows.h"

static const struct method library_wnaf = {wnaf_digits, wnaf_prepare_vartime, wnaf_run_vartime};

static void library_half(field f, reg r, const struct bench_job *job)
{
    const unsigned size = POINT << (job->plan.width - 1);
    if (job->plan.method == BENCH_LIBRARY_WNAF) {
        interleave(f, &library_wnaf, r, &job->terms, NULL);
    } else if (has_room(f, job, size)) {
        WORKSPACE(buckets, size, job->terms.scratch.words);
        buckets_run_vartime(f, subgroup_of(f, job->terms.group), r, buckets, job->plan.width,
                            &job->terms);
    }
}

void VARIANT(multiply)(sx_context *ctx, const void *argument)
{
    const struct bench_job *job = argument;
    const struct coordinates *c = &systems[job->plan.coordinates];
    field f = field_of(ctx, job->terms.group);
    TEMP(r, POINT);
    /* A method that caches stores r itself. Out here, the temporaries would overwrite its table. */
    switch (job->plan.method) {
    case BENCH_LADDER:
        ladder(f, r, job);
        break;
    case BENCH_COMB:
        split_comb(f, c, r, job);
        return;
    case BENCH_FIXED_COMB:
        fixed_comb(f, c, r, job);
        break;
    case BENCH_LIBRARY_WNAF:
    case BENCH_LIBRARY_BUCKETS:
        library_half(f, r, job);
        break;
    default:
        windows_vartime(f, c, r, job);
        return;
    }
    if (*job->fits)
        store_in(f, c, job->terms.result, r);
}

void VARIANT(fixed_table)(sx_context *ctx, const void *argument)
{
    const struct bench_job *job = argument;
    fixed_comb_table(field_of(ctx, job->terms.group), job);
}

void VARIANT(bucket_threshold)(sx_context *ctx, const void *argument)
{
    enum { LIMIT = 4096 };
    struct sx_group_job job = *(const struct sx_group_job *)argument;
    field f = field_of(ctx, job.group);
    TEMP(sum, POINT); /* takes the room that it does in multi_mul_vartime */
    (void)sum;
    const size_t room = f_room(f, job.scratch.count, 2 * POINT) / POINT;
    for (job.elements.count = 1; job.elements.count < LIMIT; job.elements.count++) {
        const size_t batch = sx_most(batch_size(f, &library_wnaf, POINT, &job), 1);
        if (bucket_width(f, job.elements.count, batch, room))
            break;
    }
    *job.result = (uint32_t)job.elements.count % LIMIT;
}

void VARIANT(affine_miller)(sx_context *ctx, const void *argument)
{
    const struct sx_pairing_job *job = argument;
    field f = field_of(ctx, SX_G2);
    TEMP(value, FPK);
    affine_miller_loop(f, value, job->pairs, job->steps);
    f_store(f, job->result, value, FPK);
}

#endif
