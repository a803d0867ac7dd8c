/* Runs a plan in a worker process, and outlives whatever the rungs do to it. */
#ifndef RUNGS_SWEEP_SWEEP_H
#define RUNGS_SWEEP_SWEEP_H

#include <stdatomic.h>

#include "driver/plan/plan.h"
#include "model/backend.h"
#include "results/counters.h"

enum { USUAL_SAMPLES = 21, MAX_SAMPLES = 1001 };

typedef enum verdict {
    VERDICT_PENDING,
    VERDICT_OK,
    VERDICT_OUTRUN, /* right, but another setting won the race for its row */
    VERDICT_SKIPPED,
    VERDICT_WRONG,
    VERDICT_CRASHED,
    VERDICT_TIMEOUT
} verdict;

const char *verdict_name(verdict status);
bool verdict_is_failure(verdict status);

/* The faults that `grade` names. */
typedef enum fault_kind { FAULT_OTHER, FAULT_CHANGED_INPUT, FAULT_STALE, FAULT_EXITED } fault_kind;

typedef struct outcome {
    verdict status;
    fault_kind fault;
    char detail[400];
    uint64_t scratch_bytes;
    int throttled_retakes;
    bool imprecise;   /* sampling ended short of the sweep's precision */
    counters counted; /* only in a sweep that counts */
    int sample_count;
    double samples[MAX_SAMPLES]; /* last, so that clearing an outcome can leave them out */
} outcome;

void set_verdict(outcome *result, verdict status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The case in flight, in memory that the worker shares with its supervisor. */
typedef struct case_report {
    atomic_long running;       /* the contender to blame for a crash, or -1 */
    _Atomic double call_began; /* 0 between calls */
    failure fatal;             /* ends the sweep */
    uint64_t work;             /* bytes or operations counted; 0 until the data is made */
    char note[256];
    clock_reading clock;
    outcome outcomes[]; /* one for each contender */
} case_report;

typedef struct sweep {
    const plan *plan;
    size_t first_case;
    bool timed;
    bool counted; /* never with `timed`, which a profiler would disturb */
    int samples;  /* 0 to choose by each rung's speed */
    /* If the first is not 0, a case samples on until each median is known to within that share of
     * itself, or for that many seconds. */
    double precision, time_limit;
    double timeout; /* seconds for one call */
    bool unguarded; /* buffers of exact size, so that a memory checker sees every stray access */
    bool quiet;     /* no progress */
    /* Changes the data between a plugin's timed calls, and judges each of them. */
    bool distrusts_plugins;

    void *context;
    /* Runs in the supervisor as each case finishes. */
    bool (*on_case)(void *context, const planned_case *planned, const case_report *report,
                    failure *why);
    /* Optional. Runs in the worker, with a checked rung's outputs in the case's buffers. */
    bool (*on_answer)(void *context, const bench_case *job, failure *why);
} sweep;

/* Reads --timeout. */
bool read_timeout(const arguments *given, double *seconds, failure *why);

/* Returns an exit status, having complained of any trouble of its own: EXIT_RUNG_FAILED if any
 * rung was wrong, crashed or timed out, and EXIT_INTERRUPTED after Ctrl-C. */
int sweep_run(const sweep *settings);

#endif
