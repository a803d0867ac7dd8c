/* Holds a rung's output against the reference. */
#ifndef RUNGS_MODEL_MISMATCH_H
#define RUNGS_MODEL_MISMATCH_H

#include "model/problem.h"

/* How far value `index` of a float sum may be from the reference; docs/checking.md explains. */
double error_bound(const buffer *expected, uint64_t index, bool narrow_carry);

/* `found` holds values first..first+count. Returns the index of the first wrong one, or
 * UINT64_MAX. */
uint64_t first_mismatch(const buffer *expected, const void *found, uint64_t first, uint64_t count,
                        bool narrow_carry);

#endif
