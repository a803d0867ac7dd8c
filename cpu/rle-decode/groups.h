/* Decoding a group of runs of bytes with no branch for each run. Every byte of a vector of output
 * finds its own run, by a binary search of the runs' starts, which lie in one register. */
#ifndef RUNGS_CPU_RLE_DECODE_GROUPS_H
#define RUNGS_CPU_RLE_DECODE_GROUPS_H

#include "core/element.h"
#include "cpu/simd/vector.h"

/* Runs shorter than SHORT_RUN start within a signed 16-bit lane of their group's beginning. */
enum { GROUP = SIMD_BYTES / 2, SHORT_RUN = 1024 };

#define SEARCHES_GROUPS (SIMD_BYTES > 16 && ELEM_BITS == 8)
#if SEARCHES_GROUPS

typedef VECTOR_OF(int16_t) short_vector;
typedef VECTOR_OF(int8_t) signed_bytes;

typedef struct run_group {
    short_vector starts;
    signed_bytes values; /* a table */
    uint32_t length;
} run_group;

/* A table has a byte for each run, where look_up can reach it from any lane. */
#if SIMD_BYTES == 64
SIMD_INLINE signed_bytes load_table(const uint8_t *bytes) {
    return (signed_bytes)_mm512_zextsi256_si512(_mm256_loadu_si256((const void *)bytes));
}

SIMD_INLINE signed_bytes saturated_table(short_vector x) {
    return (signed_bytes)_mm512_zextsi256_si512(_mm512_cvtsepi16_epi8((vector)x));
}

SIMD_INLINE signed_bytes look_up(signed_bytes table, signed_bytes runs) {
    return (signed_bytes)_mm512_permutexvar_epi8((vector)runs, (vector)table);
}

SIMD_INLINE signed_bytes choose_if_reached(signed_bytes starts, signed_bytes places,
                                           signed_bytes runs, int8_t step) {
    return (signed_bytes)_mm512_mask_add_epi8(
        (vector)runs, _mm512_cmple_epi8_mask((vector)starts, (vector)places), (vector)runs,
        _mm512_set1_epi8(step));
}

SIMD_INLINE bool has_any(vector x, uint32_t bits) {
    return _mm512_test_epi32_mask(x, _mm512_set1_epi32((int)bits));
}

SIMD_INLINE vector narrow_lengths(vector low, vector high) {
    return _mm512_permutexvar_epi64((vector){0, 2, 4, 6, 1, 3, 5, 7},
                                    _mm512_packus_epi32(low, high));
}

/* From sums within each 16 bytes, whose totals are given in all of their lanes. */
SIMD_INLINE vector totals_before(vector totals) {
    vector zero = _mm512_setzero_si512();
    totals = _mm512_alignr_epi64(totals, zero, 6);
    totals = _mm512_add_epi16(totals, _mm512_alignr_epi64(totals, zero, 6));
    return _mm512_add_epi16(totals, _mm512_alignr_epi64(totals, zero, 4));
}
#else
SIMD_INLINE signed_bytes load_table(const uint8_t *bytes) {
    return (signed_bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

SIMD_INLINE signed_bytes saturated_table(short_vector x) {
    return (signed_bytes)_mm256_permute4x64_epi64(_mm256_packs_epi16((vector)x, (vector)x), 0x88);
}

SIMD_INLINE signed_bytes look_up(signed_bytes table, signed_bytes runs) {
    return (signed_bytes)_mm256_shuffle_epi8((vector)table, (vector)runs);
}

SIMD_INLINE signed_bytes choose_if_reached(signed_bytes starts, signed_bytes places,
                                           signed_bytes runs, int8_t step) {
    return runs + (~(starts > places) & step);
}

SIMD_INLINE bool has_any(vector x, uint32_t bits) {
    return !_mm256_testz_si256(x, _mm256_set1_epi32((int)bits));
}

SIMD_INLINE vector narrow_lengths(vector low, vector high) {
    return _mm256_permute4x64_epi64(_mm256_packus_epi32(low, high), 0xd8);
}

SIMD_INLINE vector totals_before(vector totals) {
    return _mm256_permute2x128_si256(totals, totals, 0x08);
}
#endif

/* False if a run is not short. */
SIMD_INLINE bool group_load(run_group *group, const uint8_t *values, const uint32_t *lengths) {
    vector low = vector_load(lengths), high = vector_load(lengths + GROUP / 2);
    if (has_any(low | high, -(uint32_t)SHORT_RUN))
        return false;
    vector own = narrow_lengths(low, high), ends = own;
    ends = MM(add_epi16)(ends, MM(slli_epi64)(ends, 16));
    ends = MM(add_epi16)(ends, MM(slli_epi64)(ends, 32));
    /* The upper four lanes of each 16 bytes take the fourth, and then all take the eighth. */
    ends = MM(add_epi16)(
        ends, MM(shuffle_epi8)(
                  ends, MM(unpacklo_epi64)((vector){0} - 1, (vector){0} + 0x0706070607060706)));
    ends = MM(add_epi16)(ends, totals_before(MM(shuffle_epi8)(ends, MM(set1_epi16)(0x0f0e))));
    *group = (run_group){(short_vector)MM(sub_epi16)(ends, own), load_table(values),
                         (uint32_t)((short_vector)ends)[GROUP - 1]};
    return true;
}

/* The group's output from byte `from` on. A byte's run is the last to start at or before it, which
 * passes over empty ones. */
SIMD_INLINE vector group_output(const run_group *group, uint32_t from) {
    signed_bytes starts = saturated_table(group->starts - (int16_t)from), runs = {0};
    for (int8_t step = GROUP / 2; step > 0; step /= 2)
        runs = choose_if_reached(look_up(starts, runs + step), (signed_bytes)byte_numbers(), runs,
                                 step);
    return (vector)look_up(group->values, runs);
}

#endif
#endif
