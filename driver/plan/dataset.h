/* Ties a case to its generator or file, and to its size. */
#ifndef RUNGS_PLAN_DATASET_H
#define RUNGS_PLAN_DATASET_H

#include "driver/plan/plan.h"

/* What the problem takes when no parameter is given. */
rungs_dataset usual_dataset(const problem *task);

/* False, with the nearest generators' names, if `data` is neither a generator nor a file. */
bool dataset_exists(const char *data, failure *why);

/* False if the case's parameters, its type and its generator do not go together. */
bool dataset_suits(const bench_case *job, failure *why);

/* Loads job->data if it is a file that the plan does not hold yet, and fixes the type and channels.
 * A file also sets n to its own length. */
bool attach_dataset(plan *made, const arguments *given, bench_case *job, failure *why);

#endif
