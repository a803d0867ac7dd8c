/* The right counts of a case, and how far a baseline or a plugin may stray from them. */
#ifndef RUNGS_HISTOGRAM_JUDGE_H
#define RUNGS_HISTOGRAM_JUDGE_H

#include "rungs_problem.h"

static inline double sample_at(rungs_type type, const void *values, uint64_t index) {
    switch (type) {
    case RUNGS_U8:
        return ((const uint8_t *)values)[index];
    case RUNGS_U16:
        return ((const uint16_t *)values)[index];
    case RUNGS_I32:
        return ((const int32_t *)values)[index];
    case RUNGS_F32:
        return ((const float *)values)[index];
    default:
        return ((const double *)values)[index];
    }
}

void solve_histogram(rungs_case *job);
const char *excuse_histogram(const rungs_case *job, const rungs_buffer *expected,
                             const void *found);

#endif
