/* What the commands work on: a curve, an engine, and known operands. */
#ifndef APP_SUBJECTS_H
#define APP_SUBJECTS_H

#include "app.h"

/* A curve of this build, and e([app_scalars[0]] g1, [app_scalars[1]] g2) in SX_FORMAT_RAW. */
struct app_curve {
    const char *name;
    const sx_curve *curve;
    const uint8_t *answer;
};

extern const struct app_curve app_curves[];
extern const size_t app_curve_count;
extern const uint8_t app_scalars[2][32];

/* The curve named by words[0], or the first one if `count` is 0. Complains if there is none. */
const struct app_curve *app_choose_curve(struct app *app, size_t count, char **words);

enum app_engine { APP_SOFTWARE, APP_ACCELERATOR, APP_ENGINES };
extern const char *const app_engine_names[APP_ENGINES];

/* Makes a context that never leaves that engine. */
sx_status app_open(struct app *app, sx_context *ctx, const sx_curve *curve, enum app_engine engine);

struct known_case;

/* The known case of that name. Complains if there is none, or if it cannot run here. */
const struct known_case *app_choose_case(struct app *app, const char *name);

/* p = [a] g1 and q = [b] g2, for big-endian scalars of `size` bytes. */
sx_status app_points(sx_context *ctx, sx_g1 *p, sx_g2 *q, const uint8_t *a, const uint8_t *b,
                     size_t size);

#endif
