#include "driver/sweep/measure.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/process/child.h"
#include "support/alloc.h"
#include "timing/summary.h"
#include "timing/timed_loop.h"

enum { FEWEST_SAMPLES = 5, HEAT_SAMPLES = 2, RACE_SAMPLES = 7 };
enum { MOST_RETAKES = 3, MOST_PAUSES_IN_A_CASE = 20, PAUSE_MICROSECONDS = 50000 };

static const double SECONDS_FOR_A_RUNG = 0.5;
static const double FAR_BEHIND = 1.25, SECONDS_WORTH_SAVING = 1e-3;

int samples_for(const sweep *settings, double seconds_a_call) {
    if (settings->samples)
        return settings->samples;
    return (int)fmax(FEWEST_SAMPLES, fmin(USUAL_SAMPLES, SECONDS_FOR_A_RUNG / seconds_a_call));
}

/* What the samples of a case have used up. */
typedef struct spending {
    double seconds; /* of those that were kept, with their flushes and checks */
    int pauses;
} spending;

typedef struct sampler {
    runner *rung;
    spending *spent;
    bool judges_last;
} sampler;

/* A card that stays throttled is timed as it is, and its clock says so. */
static bool waits_out_throttling(runner *self, spending *spent, bool may_retake) {
    const backend *device = self->stage->device;
    if (!device->is_throttled || !device->is_throttled())
        return false;
    if (!may_retake || spent->pauses >= MOST_PAUSES_IN_A_CASE) {
        device->read_clock(&self->report->clock);
        return false;
    }
    spent->pauses++;
    self->result->throttled_retakes++;
    usleep(PAUSE_MICROSECONDS);
    return true;
}

/* The last sample is poisoned and judged too: a figure belongs to a call that was right. */
static double take_sample(void *context) {
    const sampler *self = context;
    bool last = --self->rung->samples_left == 0 && self->judges_last;
    for (int retakes = 0; runner_is_pending(self->rung); retakes++) {
        clock_reading before = self->rung->report->clock;
        was_stopped();
        double began = seconds_now(), seconds = runner_sample(self->rung, last);
        bool may_retake = retakes < MOST_RETAKES;
        if ((was_stopped() && may_retake) ||
            waits_out_throttling(self->rung, self->spent, may_retake)) {
            self->rung->report->clock = before;
            continue;
        }
        self->spent->seconds += seconds_now() - began;
        return seconds;
    }
    return 0;
}

/* A race starts with a short heat, and only those that are not far behind run the rest of it. */
typedef enum round_kind { HEAT, REST_OF_RACE, FIGURES } round_kind;

static int samples_in_round(const sweep *settings, const runner *self, round_kind kind) {
    int taken = self->result->sample_count, usual = samples_for(settings, self->last_seconds);
    if (kind == FIGURES)
        return (int)fmin(usual, MAX_SAMPLES - taken);
    int most = kind == HEAT ? HEAT_SAMPLES : RACE_SAMPLES;
    return self->entry->raced_knobs ? (int)fmax(0, fmin(usual, most) - taken) : 0;
}

/* Adds a round of samples to those that the runners have. */
static void sample_together(const sweep *settings, runner *runners, size_t count, round_kind kind,
                            spending *spent) {
    sampler *samplers = must_calloc(count, sizeof *samplers);
    timed_loop *loops = NULL;
    size_t loop_count = 0;
    for (size_t i = 0; i < count; i++) {
        runner *self = &runners[i];
        outcome *result = self->result;
        self->samples_left = runner_is_pending(self) ? samples_in_round(settings, self, kind) : 0;
        if (!self->samples_left)
            continue;
        samplers[i] = (sampler){self, spent, .judges_last = kind != REST_OF_RACE};
        APPEND(loops, loop_count,
               (timed_loop){take_sample, &samplers[i], self->samples_left,
                            result->samples + result->sample_count});
        result->sample_count += self->samples_left;
    }
    run_timed_loops(loops, loop_count);
    free(loops);
    free(samplers);
}

/* Marks those that are short of the precision. Returns whether one of them has room for more. */
static bool needs_more_samples(const sweep *settings, runner *runners, size_t count) {
    bool needed = false;
    for (runner *self = runners; settings->precision > 0 && self < runners + count; self++) {
        outcome *result = self->result;
        result->imprecise = runner_is_pending(self) &&
                            precision_of_median(result->samples, (size_t)result->sample_count) >
                                settings->precision;
        needed |= result->imprecise && result->sample_count < MAX_SAMPLES;
    }
    return needed;
}

static void forget_samples(runner *runners, size_t count) {
    for (runner *self = runners; self < runners + count; self++)
        if (runner_is_pending(self))
            self->result->sample_count = self->result->throttled_retakes = 0;
}

static summary times_of(const runner *self) {
    return summarise(self->result->samples, (size_t)self->result->sample_count);
}

static const runner *leader_of(const runner *racers, size_t count) {
    const runner *leader = NULL;
    for (const runner *self = racers; self < racers + count; self++)
        if (runner_is_pending(self) && (!leader || times_of(self).median < times_of(leader).median))
            leader = self;
    return leader;
}

/* After the heat, a racer is out only if even its best sample is far behind. */
static void thin_out(runner *racers, size_t count, round_kind after) {
    const runner *leader = leader_of(racers, count);
    double limit = leader ? FAR_BEHIND * times_of(leader).median + SECONDS_WORTH_SAVING : 0;
    for (runner *self = racers; self < racers + count; self++)
        if (runner_is_pending(self) && self != leader &&
            (after != HEAT || times_of(self).min > limit))
            self->result->status = VERDICT_OUTRUN;
}

void measure_case(const sweep *settings, const planned_case *planned, runner *runners) {
    /* The checked call paid for loading code and starting threads, so it is a poor guide. */
    for (runner *self = runners; self < runners + planned->count; self++)
        if (runner_is_pending(self) && !self->entry->raced_knobs &&
            self->last_seconds < SECONDS_FOR_A_RUNG && runner_bind(self))
            runner_call(self, false);

    /* The winners are timed again: the samples that won a race are biased in their favour. */
    forget_samples(runners, planned->count); /* of a worker that died */
    for (round_kind kind = HEAT; kind < FIGURES; kind++) {
        sample_together(settings, runners, planned->count, kind, &(spending){0});
        for (size_t first = 0; first < planned->count; first = row_end(planned, first))
            if (planned->contenders[first].raced_knobs)
                thin_out(runners + first, row_end(planned, first) - first, kind);
    }
    forget_samples(runners, planned->count);
    /* Every rung takes part in every round, so that drift still hits them alike. */
    spending spent = {0};
    do
        sample_together(settings, runners, planned->count, FIGURES, &spent);
    while (needs_more_samples(settings, runners, planned->count) &&
           spent.seconds < settings->time_limit);
}
