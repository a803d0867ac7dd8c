/* One contender in the worker: calls its rung under the supervisor's eye, and judges the result. */
#ifndef RUNGS_SWEEP_RUNNER_H
#define RUNGS_SWEEP_RUNNER_H

#include "driver/sweep/ceiling_work.h"
#include "driver/sweep/sweep.h"

typedef struct runner {
    const contender *entry;
    case_report *report;
    outcome *result;
    stage *stage;
    const bench_case *job;
    /* Its index among the report's outcomes, or -1 for the rung that stands in for a reference. */
    long index;
    /* The same case on other data, `job` among them. */
    const bench_case *versions;
    int version_count;
    bool distrusted; /* each of its samples gets other data than the last, and is judged */
    const ceiling_work *ceiling; /* null unless the rung is a ceiling */
    bool in_place;
    bool transfers; /* between the host and the device, within the timed call */
    rungs_call call;
    rungs_status returned;
    timed_job timing;
    double last_seconds; /* of the latest call, by the host's clock */
    unsigned poisonings;
    unsigned samples_taken;
    uint32_t calls; /* since the last poisoning */
    int samples_left;
} runner;

bool runner_is_pending(const runner *self);

/* Asks the rung whether it takes the case, and for how much scratch. */
void runner_ask(runner *self);

/* Binds the call to the stage's buffers. False, with a verdict, if the scratch cannot be had. */
bool runner_bind(runner *self);

/* Poisons the outputs, and the scratch unless it is to keep what the last call left there. */
void runner_poison(runner *self, bool keep_scratch);

/* Calls the rung once and waits; timed, it returns the sample's seconds. A rung that returns an
 * error gets its verdict, and one that breaks the device ends the worker. */
double runner_call(runner *self, bool timed);

/* After runner_poison and runner_call. Gives a verdict, and mends the stage, if there is a fault.
 */
bool runner_judge(runner *self);

/* Copies the outputs over the case's expected ones. */
void runner_fetch_outputs(runner *self);

/* After a wrong answer to call number `call`, from 0: says so, and whether it was a stale one. */
void runner_blame_later_call(runner *self, uint64_t call);

/* Binds and times one call, and returns its seconds. If it is `judged`, it is poisoned first. */
double runner_sample(runner *self, bool judged);

/* After a right call: fills the outcome's counters, and judges the last of the calls it takes. */
void runner_count(runner *self);

#endif
