/* How far a machine's own speed moved between two runs. A row's samples cannot show it: they are
 * taken within a moment, and a busy neighbour or a change of clock outlasts them. */
#ifndef RUNGS_RESULTS_DRIFT_H
#define RUNGS_RESULTS_DRIFT_H

#include "results/pairing.h"

/* Judges the pairs again, with intervals widened by the drift that the whole runs show, so that
 * choosing rows changes no verdict. Returns the largest allowance, as a log ratio. */
double allow_for_drift(pairings *list, const saved_run *before, const saved_run *after);

#endif
