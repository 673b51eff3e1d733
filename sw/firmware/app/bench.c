#include "commands.h"
#include "subjects.h"
#include "text.h"

enum operation { G1_MUL, G2_MUL, MILLER_LOOP, FINAL_EXPONENT, PAIRING, PRODUCT, GT_MUL, GT_POW };

/* In an order that makes each operand before its use. */
static const char *const labels[] = {
    [G1_MUL] = "G1 multiply",      [G2_MUL] = "G2 multiply",
    [MILLER_LOOP] = "Miller loop", [FINAL_EXPONENT] = "final exponentiation",
    [PAIRING] = "pairing",         [PRODUCT] = "product of 2 pairings",
    [GT_MUL] = "GT multiply",      [GT_POW] = "GT exponentiate",
};

struct operands {
    sx_scalar k;
    sx_g1 p;
    sx_g2 q;
    sx_miller f;
    sx_gt e;
};

static sx_status perform(sx_context *ctx, enum operation operation, struct operands *x)
{
    const sx_pair pairs[] = {{.p = &x->p, .q = &x->q}, {.p = &x->p, .q = &x->q}};
    switch (operation) {
    case G1_MUL:
        return sx_g1_mul(ctx, &x->p, &x->p, &x->k, SX_PUBLIC);
    case G2_MUL:
        return sx_g2_mul(ctx, &x->q, &x->q, &x->k, SX_PUBLIC);
    case MILLER_LOOP:
        return sx_miller_loop(ctx, &x->f, pairs, 1, SX_PUBLIC);
    case FINAL_EXPONENT:
        return sx_final_exponentiation(ctx, &x->e, &x->f, SX_EXPONENT_FAST, SX_PUBLIC);
    case PAIRING:
        return sx_pairing(ctx, &x->e, pairs, 1, SX_PUBLIC);
    case PRODUCT:
        return sx_pairing(ctx, &x->e, pairs, 2, SX_PUBLIC);
    case GT_MUL:
        return sx_gt_mul(ctx, &x->e, &x->e, &x->e, SX_PUBLIC);
    case GT_POW:
        return sx_gt_pow(ctx, &x->e, &x->e, &x->k, SX_PUBLIC);
    }
    return SX_ERR_ARGUMENT;
}

/* The accelerator records its routines on first use. That is set-up, so its second run counts. */
static sx_status measure(struct app *app, sx_context *ctx, enum app_engine engine,
                         enum operation operation, struct operands *x)
{
    sx_status status = engine == APP_ACCELERATOR ? perform(ctx, operation, x) : SX_OK;
    const uint32_t start = app->platform.cycles();
    if (status == SX_OK)
        status = perform(ctx, operation, x);
    const uint32_t cycles = app->platform.cycles() - start;
    if (status == SX_OK)
        app_print_cycles(app, cycles);
    else
        app_print(app, "  %s", sx_status_text(status));
    return status;
}

bool app_bench(struct app *app, size_t count, char **words)
{
    const struct app_curve *chosen = app_choose_curve(app, count, words);
    sx_context contexts[APP_ENGINES], *software = &contexts[APP_SOFTWARE];
    struct operands x;
    if (!chosen || app_open(app, software, chosen->curve, APP_SOFTWARE) != SX_OK ||
        sx_g1_generator(software, &x.p) != SX_OK || sx_g2_generator(software, &x.q) != SX_OK ||
        sx_scalar_reduce(software, &x.k, app_scalars[0], sizeof app_scalars[0]) != SX_OK)
        return false;
    const sx_status opened =
        app_open(app, &contexts[APP_ACCELERATOR], chosen->curve, APP_ACCELERATOR);
    const enum app_engine end = opened == SX_OK ? APP_ENGINES : APP_ACCELERATOR;

    app_print(app, "cycles on %-12s", chosen->name);
    for (enum app_engine engine = 0; engine < end; engine++)
        app_print(app, "%24s", app_engine_names[engine]);
    bool done = true;
    for (enum operation operation = 0; operation < APP_COUNT(labels); operation++) {
        app_print(app, "\n%-22s", labels[operation]);
        for (enum app_engine engine = 0; engine < end; engine++)
            done = measure(app, &contexts[engine], engine, operation, &x) == SX_OK && done;
    }
    app_print(app, "\n");
    if (opened != SX_OK)
        app_print(app, "software alone: %s\n", sx_status_text(opened));
    return done;
}
