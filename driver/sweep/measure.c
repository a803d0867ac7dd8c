#include "driver/sweep/measure.h"

#include <math.h>
#include <stdlib.h>

#include "support/alloc.h"
#include "timing/summary.h"
#include "timing/timed_loop.h"

enum { FEWEST_SAMPLES = 5, RACE_SAMPLES = 7 };

static const double SECONDS_FOR_A_RUNG = 0.5;

int samples_for(const sweep *settings, double seconds_a_call) {
    if (settings->samples)
        return settings->samples;
    return (int)fmax(FEWEST_SAMPLES, fmin(USUAL_SAMPLES, SECONDS_FOR_A_RUNG / seconds_a_call));
}

/* The last sample is poisoned and judged too: a figure belongs to a call that was right. */
static double take_sample(void *context) {
    runner *self = context;
    return runner_sample(self, --self->samples_left == 0);
}

static void sample_together(const sweep *settings, runner *runners, size_t count, bool racers) {
    timed_loop *loops = NULL;
    size_t loop_count = 0;
    for (runner *self = runners; self < runners + count; self++) {
        if (!runner_is_pending(self) || (racers && !self->entry->raced_knobs))
            continue;
        int samples = samples_for(settings, self->last_seconds);
        self->samples_left = racers && samples > RACE_SAMPLES ? RACE_SAMPLES : samples;
        self->result->sample_count = self->samples_left;
        APPEND(loops, loop_count,
               (timed_loop){take_sample, self, self->samples_left, self->result->samples});
    }
    run_timed_loops(loops, loop_count);
    free(loops);
}

static double median_of(const runner *self) {
    return summarise(self->result->samples, (size_t)self->result->sample_count).median;
}

static void keep_the_fastest(runner *racers, size_t count) {
    runner *fastest = NULL;
    for (runner *self = racers; self < racers + count; self++)
        if (runner_is_pending(self) && (!fastest || median_of(self) < median_of(fastest)))
            fastest = self;
    for (runner *self = racers; self < racers + count; self++)
        if (runner_is_pending(self) && self != fastest)
            self->result->status = VERDICT_OUTRUN;
}

void measure_case(const sweep *settings, const planned_case *planned, runner *runners) {
    /* The checked call paid for loading code and starting threads, so it is a poor guide. */
    for (runner *self = runners; self < runners + planned->count; self++)
        if (runner_is_pending(self) && self->last_seconds < SECONDS_FOR_A_RUNG && runner_bind(self))
            runner_call(self, false);

    /* The winners are timed again: the samples that won a race are biased in their favour. */
    sample_together(settings, runners, planned->count, true);
    for (size_t first = 0; first < planned->count; first = row_end(planned, first))
        if (planned->contenders[first].raced_knobs)
            keep_the_fastest(runners + first, row_end(planned, first) - first);
    sample_together(settings, runners, planned->count, false);
}
