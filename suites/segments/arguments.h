/* The arguments of `segmented-reduce` and `segmented-scan`. rungs.h defines the answers. A rung is
 * given only sound offsets, and need not check them. */
#ifndef RUNGS_SUITES_SEGMENTS_ARGUMENTS_H
#define RUNGS_SUITES_SEGMENTS_ARGUMENTS_H

#include "core/portable.h"
#include "rungs.h"
#include "rungs_plugin.h"

typedef struct rungs_segmented_args {
    const void *in;
    void *out; /* a result for each segment, or for a scan, for each element */
    uint64_t n;
    rungs_segments segments;
    rungs_scan_kind kind; /* of a scan */
} rungs_segmented_args;

/* Reads offsets of either width, on either side. Segment s ends where s + 1 starts. */
RUNGS_INLINE uint64_t segment_start(rungs_segments segments, uint64_t s) {
    return segments.size == 8 ? ((const uint64_t *)segments.offsets)[s]
                              : ((const uint32_t *)segments.offsets)[s];
}

#endif
