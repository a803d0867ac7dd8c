/* Whether one row is really faster than another. docs/benchmarking/compare.md gives the method. */
#ifndef RUNGS_RESULTS_RULING_H
#define RUNGS_RESULTS_RULING_H

#include "results/saved.h"

typedef enum ruling {
    RULING_FASTER,
    RULING_SLOWER,
    RULING_TOO_CLOSE,
    RULING_FAILED,  /* wrong, crashed or timed out, on either side */
    RULING_MISSING, /* skipped or not run, on either side */
    RULING_COUNT
} ruling;

typedef struct judgement {
    ruling ruling;
    /* The reference's time over the subject's, and the interval that a repeat would fall in. All 0
     * unless both have times. */
    double speed, low, high;
} judgement;

/* Either row may be null. `drift` widens the interval; it is 0 for rows of one run. */
judgement judge(const saved_row *reference, const saved_row *subject, double drift);

const char *ruling_name(ruling outcome);

#endif
