/* A word codec on vectors. Each lane has a line of its own, so the codec's code for one word serves
 * a batch of lines at once. In plain C, a batch is one line. */
#ifndef RUNGS_CPU_WORDS_LANES_H
#define RUNGS_CPU_WORDS_LANES_H

#include "cpu/simd/vector.h"

#if SIMD_BYTES == 16
enum { BATCH_LINES = 1 };
#define LANE(vector, lane) (vector)
#else
enum { BATCH_LINES = SIMD_BYTES / 4 };
typedef word_vector lanes;
typedef VECTOR_OF(int32_t) signed_lanes;
typedef signed_lanes lane_test;
#define LANES_ARE_VECTORS
#define LANES_INLINE SIMD_INLINE
#define EVERY_LANE(value) ((lanes){0} + (value))
#define PICK(test, yes, no) pick(test, EVERY_LANE(yes), EVERY_LANE(no))
#define LANE(vector, lane) (vector)[lane]

SIMD_INLINE lanes pick(lane_test test, lanes yes, lanes no) {
    return ((lanes)test & yes) | (~(lanes)test & no);
}
#endif

#include "suites/words/codec.h"

/* The eight bytes at each lane's place, as two words. */
SIMD_INLINE void gather(const uint8_t *bytes, lanes places, lanes *low, lanes *high) {
#if SIMD_BYTES == 64
    const lanes evens = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    vector a = _mm512_i32gather_epi64(_mm512_castsi512_si256((vector)places), bytes, 1),
           b = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((vector)places, 1), bytes, 1);
    *low = (lanes)_mm512_permutex2var_epi32(a, (vector)evens, b);
    *high = (lanes)_mm512_permutex2var_epi32(a, (vector)(evens + 1), b);
#elif SIMD_BYTES == 32
    /* Plain loads, since many of these processors have a slow gather. */
    long long x[8];
    for (int lane = 0; lane < 8; lane++)
        memcpy(&x[lane], bytes + places[lane], sizeof *x);
    __m256 a = (__m256)(vector){x[0], x[1], x[4], x[5]},
           b = (__m256)(vector){x[2], x[3], x[6], x[7]};
    *low = (lanes)_mm256_shuffle_ps(a, b, 0x88);
    *high = (lanes)_mm256_shuffle_ps(a, b, 0xdd);
#else
    memcpy(low, bytes + places, sizeof *low);
    memcpy(high, bytes + places + sizeof *low, sizeof *high);
#endif
}

/* Deals the lanes of two vectors in turn. */
SIMD_INLINE void zip(lanes a, lanes b, lanes *both) {
#if SIMD_BYTES == 64
    const lanes order = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    both[0] = (lanes)_mm512_permutex2var_epi32((vector)a, (vector)order, (vector)b);
    both[1] = (lanes)_mm512_permutex2var_epi32((vector)a, (vector)(order + 8), (vector)b);
#elif SIMD_BYTES == 32
    vector low = _mm256_unpacklo_epi32((vector)a, (vector)b),
           high = _mm256_unpackhi_epi32((vector)a, (vector)b);
    both[0] = (lanes)_mm256_permute2x128_si256(low, high, 0x20);
    both[1] = (lanes)_mm256_permute2x128_si256(low, high, 0x31);
#else
    both[0] = a, both[1] = b;
#endif
}

/* Deals the first half of 16 vectors and the second in turn, so many times. Each time moves the
 * top bit of a word's place to the bottom, so a few make a transposition. */
SIMD_INLINE void riffle(lanes vectors[LINE_WORDS], int times) {
#pragma GCC unroll 1
    for (int done = 0; BATCH_LINES > 1 && done < times; done++) {
        lanes dealt[LINE_WORDS];
        for (int i = 0; i < LINE_WORDS / 2; i++)
            zip(vectors[i], vectors[i + LINE_WORDS / 2], dealt + 2 * i);
        for (int i = 0; i < LINE_WORDS; i++)
            vectors[i] = dealt[i];
    }
}

/* A batch is 16 vectors either way: its lines one after another, or word i of all in vector i. */
SIMD_INLINE void lines_to_lanes(lanes batch[LINE_WORDS]) {
    riffle(batch, __builtin_ctz(BATCH_LINES));
}

SIMD_INLINE void lanes_to_lines(lanes batch[LINE_WORDS]) {
    riffle(batch, __builtin_ctz(LINE_WORDS));
}

#endif
