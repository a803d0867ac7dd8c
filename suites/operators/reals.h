/* The reference for sums of floats, and how far a rung may be from it. */
#ifndef RUNGS_SUITES_OPERATORS_REALS_H
#define RUNGS_SUITES_OPERATORS_REALS_H

#include "suites/operators/outputs.h"

/* The buffers of a built-in operator. */
enum { IN, OUT, MAGNITUDES };

/* After IN and OUT have been declared. */
void settle_real_sums(rungs_case *job);
void fold_reals(rungs_case *job, fold_kind kind);

/* After settle_real_sums. */
void settle_segmented_real_sums(rungs_case *job);
void fold_real_segments(rungs_case *job, fold_kind kind, rungs_segments segments);

#endif
