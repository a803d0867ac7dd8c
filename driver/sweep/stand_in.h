/* The answers of a problem that has no reference. */
#ifndef RUNGS_SWEEP_STAND_IN_H
#define RUNGS_SWEEP_STAND_IN_H

#include "driver/sweep/sweep.h"

/* Leaves the rung's outputs in each version's buffers, once it has kept within its buffers, left
 * its inputs alone, and given the same whole answer twice. If not, `result` has the verdict. */
bool solve_by_rung(const contender *first, bench_case *versions, int count, case_report *report,
                   outcome *result);

#endif
