/* A scan across the lanes of a vector that starts afresh at given places. */
#ifndef RUNGS_CPU_SCAN_WITHIN_RUNS_H
#define RUNGS_CPU_SCAN_WITHIN_RUNS_H

#include "cpu/scan/lanes.h"

#if OPERATOR_HAS_LANES

/* All here take the working form, and a bit in `heads` for each lane that starts a run.
 * SHIFT_WITHIN_RUNS moves the lanes up by a constant power of two. Those left empty, or that a
 * value would reach from another run, get the identity. in_first_run keeps the lanes before any
 * head. */
#if SIMD_BYTES == 64

SIMD_INLINE unsigned with_no_head_within(unsigned heads, unsigned distance) {
    for (unsigned reach = 1; reach < distance; reach *= 2)
        heads |= heads << reach;
    return ~heads;
}

#define SHIFT_WITHIN_RUNS(x, distance, heads)                                                      \
    (sizeof(elem) == 4 ? _mm512_mask_alignr_epi32(working_identity(),                              \
                                                  (__mmask16)with_no_head_within(heads, distance), \
                                                  x, working_identity(), 16 - (distance))          \
                       : _mm512_mask_alignr_epi64(working_identity(),                              \
                                                  (__mmask8)with_no_head_within(heads, distance),  \
                                                  x, working_identity(), (8 - (distance)) & 7))

SIMD_INLINE lanes keep_lanes(lanes x, unsigned kept) {
    return sizeof(elem) == 4 ? _mm512_mask_mov_epi32(working_identity(), (__mmask16)kept, x)
                             : _mm512_mask_mov_epi64(working_identity(), (__mmask8)kept, x);
}

SIMD_INLINE lanes in_first_run(lanes x, unsigned heads) {
    return keep_lanes(x, ~heads & (heads - 1));
}

SIMD_INLINE lanes unless_any_head(lanes x, unsigned heads) {
    return keep_lanes(x, -(unsigned)(heads % (1U << LANES) == 0));
}

#else

#define WORD_NUMBERS ((word_vector){0, 1, 2, 3, 4, 5, 6, 7})
enum { LANE_WORDS = sizeof(elem) / 4, NO_LANE = 1 << 16 };

/* Keeps the lanes that have no head among the bits that they watch. NO_LANE is always a head. */
SIMD_INLINE lanes unless_watched(lanes x, unsigned heads, word_vector watched) {
    lanes kept = (lanes)((((word_vector){0} + (heads | NO_LANE)) & watched) == 0);
    return ((x ^ working_identity()) & kept) ^ working_identity();
}

SIMD_INLINE word_vector lanes_up_to_own(void) {
    return (((word_vector){0} + 2) << WORD_NUMBERS / LANE_WORDS) - 1;
}

SIMD_INLINE lanes shift_within_runs(lanes x, unsigned distance, unsigned heads) {
    word_vector too_far = lanes_up_to_own() >> distance;
    return unless_watched(
        _mm256_permutevar8x32_epi32(x, (vector)(WORD_NUMBERS - LANE_WORDS * distance)), heads,
        (lanes_up_to_own() ^ too_far) | (word_vector)((too_far == 0) & NO_LANE));
}
#define SHIFT_WITHIN_RUNS shift_within_runs

SIMD_INLINE lanes in_first_run(lanes x, unsigned heads) {
    return unless_watched(x, heads, lanes_up_to_own());
}

SIMD_INLINE lanes unless_any_head(lanes x, unsigned heads) {
    return unless_watched(x, heads, (word_vector){0} + ((1U << LANES) - 1));
}

#endif

#define STEP_WITHIN_RUNS(distance)                                                                 \
    for (size_t v = 0; LANES > (distance) && v < count; v++)                                       \
    x[v] = working_combine(SHIFT_WITHIN_RUNS(x[v], distance, heads[v]), x[v])

/* Scans each of a few vectors by itself. They take each step together, since one vector's steps
 * form a longer chain than a core can look past. */
SIMD_INLINE void working_scan_within_runs(lanes *x, const unsigned *heads, size_t count) {
    STEP_WITHIN_RUNS(1);
    STEP_WITHIN_RUNS(2);
    STEP_WITHIN_RUNS(4);
    STEP_WITHIN_RUNS(8);
}

/* A scan that starts afresh after each end. */
SIMD_INLINE lanes scan_within_runs(lanes values, unsigned ends) {
    lanes x = to_working(values);
    working_scan_within_runs(&x, &(unsigned){ends << 1}, 1);
    return from_working(x);
}

#endif
#endif
