/* How the tuned kernels share out their work. The elements and the segments' ends are merged, in
 * order, into one path, and each worker takes an equal stretch of it. So none is held up by a long
 * segment, or by a crowd of empty ones.
 *
 * Whatever the offsets hold, a point lies within the arrays. With bad ones the points may be out of
 * order, but the stretches still cover every segment, so some worker will see the fault. */
#ifndef RUNGS_SUITES_SEGMENTS_PATH_H
#define RUNGS_SUITES_SEGMENTS_PATH_H

#include "suites/segments/arguments.h"

/* An element is one step, and an end is `end_steps`. In a walk it costs about twice as much. */
enum { END_STEPS = 2 };

/* How many of each come before the point. */
typedef struct path_point {
    uint64_t element, segment;
} path_point;

typedef struct stretch {
    path_point from, to;
} stretch;

/* Few enough elements and segments that the path's length cannot overflow. */
RUNGS_INLINE bool has_path(rungs_segments segments, uint64_t n) {
    return segments.offsets && (segments.size == 4 || segments.size == 8) &&
           max_u64(n, segments.count) < UINT64_C(1) << 56;
}

RUNGS_INLINE bool spans_the_elements(rungs_segments segments, uint64_t n) {
    return segment_start(segments, 0) == 0 && segment_start(segments, segments.count) == n;
}

RUNGS_INLINE uint64_t path_length(rungs_segments segments, uint64_t n, uint64_t end_steps) {
    return n + end_steps * segments.count;
}

RUNGS_INLINE bool has_ended_by(rungs_segments segments, uint64_t s, uint64_t step,
                               uint64_t end_steps) {
    return segment_start(segments, s + 1) + end_steps * (s + 1) <= step;
}

/* The point at a step, given how many segments have ended by then. */
RUNGS_INLINE path_point point_at(rungs_segments segments, uint64_t n, uint64_t step, uint64_t ended,
                                 uint64_t end_steps) {
    uint64_t next_end = ended < segments.count ? segment_start(segments, ended + 1) : n;
    path_point point = {min_u64(step - end_steps * ended, min_u64(next_end, n)), ended};
    return point;
}

RUNGS_INLINE bool goes_forward(stretch part) {
    return part.from.element <= part.to.element && part.from.segment <= part.to.segment;
}

/* Where the elements begin whose segment is still open at the end of the stretch. */
RUNGS_INLINE uint64_t start_of_tail(rungs_segments segments, stretch part) {
    return min_u64(max_u64(segment_start(segments, part.to.segment), part.from.element),
                   part.to.element);
}

#endif
