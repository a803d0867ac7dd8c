/* The --segments parameter, which cuts a case's n elements into segments: even:L, geometric:L,
 * skewed:L or a file of offsets. Segment s is the elements from offsets[s] up to offsets[s + 1]. */
#ifndef RUNGS_SUITES_SEGMENTS_SEGMENTS_H
#define RUNGS_SUITES_SEGMENTS_SEGMENTS_H

#include "rungs_problem.h"

/* clang-format off */
#define SEGMENTS_PARAMETER(usual)                                                                  \
    {"segments", "even:L, geometric:L or skewed:L for a mean length L; or a file of offsets", usual}
/* clang-format on */

/* For a survey's line. Half of its draws are of short segments, where the rungs differ most. */
#define SURVEYED_SEGMENTS                                                                          \
    "--segments even:1..256,geometric:1..256,skewed:1..256,"                                       \
    "even:256..2^27,geometric:256..2^27,skewed:256..2^27"

/* For settle(): counts the segments, or refuses the case. Unless they come from a file, this takes
 * no time. Some may be empty. */
bool settle_segments(rungs_case *job, uint64_t *count);

/* For solve(): writes count + 1 offsets, from 0 to n, as RUNGS_U32 or RUNGS_U64. */
void make_offsets(const rungs_case *job, rungs_type type, void *offsets);

static inline uint64_t offset_at(rungs_type type, const void *offsets, uint64_t index) {
    return type == RUNGS_U64 ? ((const uint64_t *)offsets)[index]
                             : ((const uint32_t *)offsets)[index];
}

#endif
