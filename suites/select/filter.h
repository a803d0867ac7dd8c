/* The parameters --by, --mask and --range, which make a case's filter. */
#ifndef RUNGS_SUITES_SELECT_FILTER_H
#define RUNGS_SUITES_SELECT_FILTER_H

#include "rungs.h"
#include "suites/select/numbers.h"

typedef struct exact_range {
    long double lo, hi;
    bool closed;
} exact_range;

/* For settle(): completes the parameters and all but the filter's mask, or refuses the case. */
bool settle_filter(rungs_case *job, rungs_filter *filter);

/* For solve(): the range as it was typed, and a byte for each element that is not 0 to keep it. */
exact_range settled_range(rungs_case *job);
void make_flags(const rungs_case *job, uint8_t *flags);

#endif
