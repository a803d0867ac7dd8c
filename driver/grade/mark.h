/* What grading found out about one submission. */
#ifndef RUNGS_GRADE_MARK_H
#define RUNGS_GRADE_MARK_H

#include <stddef.h>

#include "support/failure.h"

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
    MARK_TIMEOUT
} mark_verdict;

/* Plain data, because the submission's process fills it in shared memory. */
typedef struct mark {
    mark_verdict verdict;
    failure first_failure;
    bool built;
    char rung[64];
    size_t cases, cases_passed;
    /* Zero unless it passed; the last two also where there is nothing to set it against. */
    double seconds, giga_rate, of_ceiling, vs_cub;
    bool suspect; /* far above the ceiling, so that it meets no target */
    char remark[256];
} mark;

#endif
