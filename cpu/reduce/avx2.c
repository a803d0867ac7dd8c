/* Each of the w lanes of four registers keeps a total of its own, so no combine waits for the one
 * before it, and the lanes meet only at the end of a block. That reorders the elements, so an
 * operator that is not commutative combines neighbours instead, as a tree.
 *
 * Work n, depth n/w. Beyond the cache, what one core can draw from memory limits it. No instruction
 * is known for a user's operator, so that keeps several totals in plain C. */
#include <immintrin.h>

#include "cpu/runtime/rung.h"
#include "cpu/scan/serial.h"

#ifdef OPERATOR_IS_EXTREME
#define SIMD_BYTES 32
#include "cpu/scan/extremes.h"
#endif

#ifndef RUNGS_USER_OPERATOR
enum { LANES = sizeof(__m256i) / sizeof(elem), ROW = 4 * LANES }; /* 8 or 4 lanes */

TARGET_AVX2 static inline __m256i combine_lanes(__m256i earlier, __m256i later) {
#if defined(OPERATOR_IS_EXTREME)
    return extremes_of(earlier, later);
#elif defined(OPERATOR_IS_AFFINE) /* the earlier (a, b) times the later a, plus the later (0, b)   \
                                   */
    __m256i products = _mm256_mullo_epi32(earlier, _mm256_shuffle_epi32(later, 0xa0));
    return _mm256_add_epi32(products, _mm256_blend_epi32(_mm256_setzero_si256(), later, 0xaa));
#elif ELEM_IS_FLOAT
    return LANES == 8 ? (__m256i)_mm256_add_ps((__m256)earlier, (__m256)later)
                      : (__m256i)_mm256_add_pd((__m256d)earlier, (__m256d)later);
#else
    return LANES == 8 ? _mm256_add_epi32(earlier, later) : _mm256_add_epi64(earlier, later);
#endif
}

TARGET_AVX2 static inline void load_row(__m256i row[4], const elem *in) {
    for (size_t i = 0; i < 4; i++)
        row[i] = _mm256_loadu_si256((const void *)(in + i * LANES));
}

#if OPERATOR_COMMUTES
/* A float sum's block is short, so that it loses little before it joins the wide total. */
enum { BLOCK = (OPERATOR_ROUNDS ? 16 : 256) * ROW };

TARGET_AVX2 static inline __m256i reduce_block(const elem *in, size_t count) {
    __m256i totals[4], row[4];
    load_row(totals, in);
#pragma GCC unroll 2
    for (size_t done = ROW; done < count; done += ROW) {
        load_row(row, in + done);
        for (size_t i = 0; i < 4; i++)
            totals[i] = combine_lanes(totals[i], row[i]);
    }
    return combine_lanes(combine_lanes(totals[0], totals[1]), combine_lanes(totals[2], totals[3]));
}
#else
enum { BLOCK = 4 * ROW };

/* Lane i of the result is the total of x[i], whose four 8-byte lanes are combined in order. */
TARGET_AVX2 static inline __m256i totals_of(const __m256i x[4]) {
    __m256i a = combine_lanes(_mm256_unpacklo_epi64(x[0], x[1]), _mm256_unpackhi_epi64(x[0], x[1]));
    __m256i b = combine_lanes(_mm256_unpacklo_epi64(x[2], x[3]), _mm256_unpackhi_epi64(x[2], x[3]));
    return combine_lanes(_mm256_permute2x128_si256(a, b, 0x20),
                         _mm256_permute2x128_si256(a, b, 0x31));
}

/* A block has four rows, or fewer at the end, where the identity (1, 0) stands in. */
TARGET_AVX2 static inline __m256i reduce_block(const elem *in, size_t count) {
    __m256i totals[4], row[4];
    for (size_t i = 0; i < 4; i++) {
        totals[i] = _mm256_set1_epi64x(1);
        if (i * ROW < count) {
            load_row(row, in + i * ROW);
            totals[i] = totals_of(row);
        }
    }
    return totals_of(totals);
}
#endif

TARGET_AVX2 static carry reduce(const elem *in, uint64_t n) {
    carry total = widen(identity());
    uint64_t whole_rows = n - n % ROW;
    for (uint64_t i = 0; i < whole_rows; i += BLOCK) {
        elem lanes[LANES];
        _mm256_storeu_si256((void *)lanes, reduce_block(in + i, min_u64(BLOCK, whole_rows - i)));
        for (size_t count = LANES / 2; count > 0; count /= 2)
            for (size_t lane = 0; lane < count; lane++)
                lanes[lane] = combine(lanes[2 * lane], lanes[2 * lane + 1]);
        total = combine_carries(total, widen(lanes[0]));
    }
    return combine_carries(total, reduce_serial(in, (span){whole_rows, n}));
}
#else
#include "cpu/scan/strips.h"

TARGET_AVX2 static carry reduce(const elem *in, uint64_t n) {
    carry totals[STRIPS];
    return reduce_strips(in, (span){0, n}, totals);
}
#endif

static rungs_status run(const rungs_call *call) {
    uint64_t n = call->reduce.n;
    *(elem *)call->reduce.out = n > 0 ? narrow(reduce(call->reduce.in, n)) : of_nothing();
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Keep a total in each lane of several registers, and combine the lanes rarely.",
    .work = "n",
    .depth = "n/w",
    .flags = RUNGS_REPEATABLE,
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
