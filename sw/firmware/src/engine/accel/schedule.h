/*
 * List scheduling against a rough model of the datapath. The hardware interlocks on every hazard,
 * so an error in the model costs cycles and never correctness.
 */
#ifndef SX_ACCEL_SCHEDULE_H
#define SX_ACCEL_SCHEDULE_H

#include "engine/accel/recording.h"

/* Each member is the cycle from which that part is free. */
struct sx_clock {
    size_t issue, adder;
    size_t gather; /* the one place where a multiplication can wait for the tile */
    size_t pass;   /* the tile, for the first pass of another multiplication */
    size_t tile;   /* the tile, after every pass so far */
};

/* Works out the steps' heights. */
void sx_schedule_begin(const sx_device *d, struct sx_recording *rec);

/* Marks the best next step as issued and returns it. `frugal` asks it to spare registers. */
struct sx_step *sx_schedule_next(const sx_device *d, struct sx_recording *rec,
                                 struct sx_clock *clock, bool frugal);

#endif
