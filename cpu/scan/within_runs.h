/* A scan across the lanes of a vector that starts afresh at given places. */
#ifndef RUNGS_CPU_SCAN_WITHIN_RUNS_H
#define RUNGS_CPU_SCAN_WITHIN_RUNS_H

#include "cpu/scan/lanes.h"

#if OPERATOR_HAS_LANES

/* Both take the working form. In identity_where, the lanes whose bits are set become the identity.
 * SHIFT_UNLESS does that after moving the lanes up by a constant distance. */
#if SIMD_BYTES == 64

SIMD_INLINE lanes identity_where(lanes x, unsigned blocked) {
    return sizeof(elem) == 4 ? _mm512_mask_mov_epi32(x, (__mmask16)blocked, working_identity())
                             : _mm512_mask_mov_epi64(x, (__mmask8)blocked, working_identity());
}

#define SHIFT_UNLESS(x, distance, blocked)                                                         \
    (sizeof(elem) == 4 ? _mm512_mask_alignr_epi32(working_identity(), (__mmask16) ~(blocked), x,   \
                                                  working_identity(), 16 - (distance))             \
                       : _mm512_mask_alignr_epi64(working_identity(), (__mmask8) ~(blocked), x,    \
                                                  working_identity(), 8 - (distance)))

#else

#define WORD_NUMBERS ((word_vector){0, 1, 2, 3, 4, 5, 6, 7})
enum { LANE_WORDS = sizeof(elem) / 4 };

SIMD_INLINE lanes identity_where(lanes x, unsigned blocked) {
    word_vector signs = ((word_vector){0} + blocked) << (31 - WORD_NUMBERS / LANE_WORDS);
    return (lanes)_mm256_blendv_ps((__m256)x, (__m256)working_identity(), (__m256)signs);
}

#define SHIFT_UNLESS(x, distance, blocked)                                                         \
    identity_where(                                                                                \
        _mm256_permutevar8x32_epi32(x, (vector)(WORD_NUMBERS - LANE_WORDS * (distance))),          \
        (blocked) | ((1U << (distance)) - 1))

#endif

/* Of the working form. A lane whose bit is set in `heads` takes in none before it. */
SIMD_INLINE lanes working_scan_within_runs(lanes x, unsigned heads) {
    unsigned blocked = heads;
    x = working_combine(SHIFT_UNLESS(x, 1, blocked), x);
    blocked |= blocked << 1;
    x = working_combine(SHIFT_UNLESS(x, 2, blocked), x);
    blocked |= blocked << 2;
    if (LANES > 4)
        x = working_combine(SHIFT_UNLESS(x, 4, blocked), x);
    blocked |= blocked << 4;
    if (LANES > 8)
        x = working_combine(SHIFT_UNLESS(x, 8, blocked), x);
    return x;
}

/* A scan that starts afresh after each end. */
SIMD_INLINE lanes scan_within_runs(lanes values, unsigned ends) {
    return from_working(working_scan_within_runs(to_working(values), ends << 1));
}

#endif
#endif
