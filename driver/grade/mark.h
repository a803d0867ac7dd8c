/* What grading found out about one submission, or about one group of a lab's cases. */
#ifndef RUNGS_GRADE_MARK_H
#define RUNGS_GRADE_MARK_H

#include "driver/sweep/sweep.h"
#include "timing/summary.h"

typedef enum mark_verdict {
    MARK_PASSED,
    MARK_NOT_BUILT,
    MARK_INVALID, /* not one ordinary rung of this problem */
    MARK_NOT_RUN, /* there is no GPU for it */
    MARK_REFUSED,
    MARK_WRONG,
    MARK_CHANGED_INPUT,
    MARK_CACHED,
    MARK_CRASHED,
    MARK_EXITED,
    MARK_TIMEOUT,
    MARK_MISSING
} mark_verdict;

enum { MOST_RIVALS = 32, RUNG_NAME_BYTES = 64 };

typedef struct rival {
    char rung[RUNG_NAME_BYTES];
    estimate seconds;
} rival;

/* Zero unless it passed. */
typedef struct speed {
    estimate seconds;
    uint64_t work;
    size_t samples;
    bool end_to_end;
    bool suspect; /* far above the ceiling, so that it meets no target */
    bool apart;   /* from the rest of its class */
    char remark[256];
    char slowness[400];        /* why it takes its time, where there are counters to tell */
    rival rivals[MOST_RIVALS]; /* timed beside it, the ceiling among them */
    size_t rival_count;
} speed;

/* Plain data, because the submission's process fills it in shared memory. */
typedef struct mark {
    mark_verdict verdict;
    failure first_failure;
    bool built;
    char rung[RUNG_NAME_BYTES];
    size_t rung_place; /* among those that the submission registers */
    size_t cases, cases_passed;
    speed timed;
} mark;

const char *mark_verdict_name(mark_verdict kind);

/* The first failure stands, except that proof of caching explains an earlier wrong answer. */
void record_failure(mark *found, mark_verdict kind, const char *reason);
/* Whether the named rung was right in a finished case. If not, the failure is recorded. */
bool record_case(mark *found, const char *rung, const planned_case *planned,
                 const case_report *report);

/* These are zero where there is no figure. The last two are a rival's time over the mark's. */
estimate giga_rate_of(const mark *found);
estimate speed_against(const mark *found, const char *rung);
estimate share_of_ceiling(const mark *found);

#endif
