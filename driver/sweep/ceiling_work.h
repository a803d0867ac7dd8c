/* Turns a case into a ceiling's work, on the case's own buffers, and checks that it was done. */
#ifndef RUNGS_SWEEP_CEILING_WORK_H
#define RUNGS_SWEEP_CEILING_WORK_H

#include "driver/sweep/stage.h"
#include "model/ceiling.h"

typedef struct ceiling_work {
    traffic_work traffic;
    arithmetic_work arithmetic;
    const void *host_sources[TRAFFIC_MAX_MOVES]; /* the reference's copy of each move's `from` */
    uint32_t expected_checksum;
} ceiling_work;

void plan_ceiling_work(ceiling_work *work, const stage *on, const bench_case *job);
/* What goes in rungs_call.ceiling. */
const void *ceiling_argument(const ceiling_work *work, const bench_case *job);
/* The checksum holds the sum over all the `calls` since it was cleared. */
bool ceiling_work_was_done(const ceiling_work *work, const stage *on, uint32_t calls,
                           failure *fault);

#endif
