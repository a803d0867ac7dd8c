/* Scanning and reducing several vectors by neighbouring pairs, as the work-efficient scan does. It
 * spends shuffles to halve the combines, which pays for affine maps, since those multiply. */
#ifndef RUNGS_CPU_SCAN_PAIRS_H
#define RUNGS_CPU_SCAN_PAIRS_H

#include "cpu/scan/lanes.h"

/* evens and odds take every other 8-byte lane of two vectors, and zip undoes that.
 * shift_in moves every lane up by one, and brings in the last of `earlier`. */
#if SIMD_BYTES == 64
SIMD_INLINE lanes evens(const lanes x[2]) {
    return _mm512_permutex2var_epi64(x[0], (vector){0, 2, 4, 6, 8, 10, 12, 14}, x[1]);
}

SIMD_INLINE lanes odds(const lanes x[2]) {
    return _mm512_permutex2var_epi64(x[0], (vector){1, 3, 5, 7, 9, 11, 13, 15}, x[1]);
}

SIMD_INLINE void zip(lanes even, lanes odd, lanes x[2]) {
    x[0] = _mm512_permutex2var_epi64(even, (vector){0, 8, 1, 9, 2, 10, 3, 11}, odd);
    x[1] = _mm512_permutex2var_epi64(even, (vector){4, 12, 5, 13, 6, 14, 7, 15}, odd);
}

SIMD_INLINE lanes shift_in(lanes earlier, lanes x) {
    return _mm512_alignr_epi64(x, earlier, 7);
}
#else
#define SWAP_MIDDLE(x) _mm256_permute4x64_epi64(x, 0xd8)

SIMD_INLINE lanes evens(const lanes x[2]) {
    return SWAP_MIDDLE(_mm256_unpacklo_epi64(x[0], x[1]));
}

SIMD_INLINE lanes odds(const lanes x[2]) {
    return SWAP_MIDDLE(_mm256_unpackhi_epi64(x[0], x[1]));
}

SIMD_INLINE void zip(lanes even, lanes odd, lanes x[2]) {
    x[0] = _mm256_unpacklo_epi64(SWAP_MIDDLE(even), SWAP_MIDDLE(odd));
    x[1] = _mm256_unpackhi_epi64(SWAP_MIDDLE(even), SWAP_MIDDLE(odd));
}

SIMD_INLINE lanes shift_in(lanes earlier, lanes x) {
    return _mm256_alignr_epi8(x, _mm256_permute2x128_si256(earlier, x, 0x21), 8);
}
#endif

SIMD_INLINE lanes pair_up(const lanes x[2]) {
    return lanes_combine(evens(x), odds(x));
}

/* Each lane is the total of four neighbours. */
SIMD_INLINE lanes quads_of(const lanes x[4]) {
    return pair_up((lanes[]){pair_up(x), pair_up(x + 2)});
}

/* Scans two vectors in place, given the inclusive scan of their pairs. The last lane of `earlier`
 * is the total before them. */
SIMD_INLINE void scan_from_pairs(lanes x[2], lanes earlier, lanes pairs, rungs_scan_kind kind) {
    lanes before = shift_in(earlier, pairs), middle = lanes_combine(before, evens(x));
    if (kind == RUNGS_EXCLUSIVE)
        zip(before, middle, x);
    else
        zip(middle, pairs, x);
}

SIMD_INLINE void scan_by_pairs(lanes x[4], lanes *before, rungs_scan_kind kind) {
    lanes pairs[2] = {pair_up(x), pair_up(x + 2)};
    lanes quads = lanes_combine(*before, lanes_scan(pair_up(pairs)));
    scan_from_pairs(pairs, *before, quads, RUNGS_INCLUSIVE);
    scan_from_pairs(x, *before, pairs[0], kind);
    scan_from_pairs(x + 2, pairs[0], pairs[1], kind);
    *before = lanes_last(quads);
}

#endif
