/* Why a rung takes its time, in one sentence that is computed from its counters. */
#ifndef RUNGS_RESULTS_REASON_H
#define RUNGS_RESULTS_REASON_H

#include "results/counters.h"
#include "support/text.h"

/* Adds "SUBJECT moves 27 times the bytes that it needs, in 26 launches." False, having added
 * nothing, if nothing was counted. */
bool add_reason(text *out, const char *subject, const counters *found);

#endif
