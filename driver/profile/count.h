/* Counting apart from the timed samples, in a worker of its own. */
#ifndef RUNGS_PROFILE_COUNT_H
#define RUNGS_PROFILE_COUNT_H

#include "driver/sweep/sweep.h"

/* Checks and counts each contender, and returns a status as sweep_run does. `found` has a place for
 * each; one that did not pass is left with no figures. `timeout` is for each call of a rung. */
int count_case(const planned_case *planned, double timeout, counters *found);

/* Adds the sentence for one contender, which starts with "It". False, having added nothing, if the
 * rung failed or nothing could be counted. The caller must not have opened the GPU itself. */
bool explain_slowness(const planned_case *planned, const contender *entry, text *sentence);

#endif
