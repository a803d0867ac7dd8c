/* Scan w elements inside a register, then add the total of all earlier registers to every lane.
 *
 * Inside the register it is the Hillis-Steele scan: shift by 1, 2 and 4 lanes, and combine each
 * time. Only one combine waits for the register before, so many registers are in flight.
 *
 * Work n log w, depth n/w. In the cache the shuffles limit it; beyond that, what one core can draw
 * from memory. No instruction is known for a user's operator, so that goes an element at a time. */
#include "cpu/scan/avx2.h"

#include <immintrin.h>
#include <string.h>

#ifdef OPERATOR_IS_EXTREME
#define SIMD_BYTES 32
#include "cpu/scan/extremes.h"
#endif

#ifndef RUNGS_USER_OPERATOR
enum { LANES = sizeof(__m256i) / sizeof(elem) }; /* 8 or 4 */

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

TARGET_AVX2 static inline __m256i in_every_lane(elem value) {
    long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    return LANES == 8 ? _mm256_set1_epi32((int)bits) : _mm256_set1_epi64x(bits);
}

TARGET_AVX2 static inline elem first_lane(__m256i x) {
    elem first;
    memcpy(&first, &x, sizeof first);
    return first;
}

/* AVX2 shifts the two 16-byte halves of a register separately. So each half is scanned, and then
 * the low half's total joins the high half. `none` is the identity, which the shifts bring in. */
TARGET_AVX2 static inline __m256i scan_lanes(__m256i x, __m256i none) {
    if (LANES == 8)
        x = combine_lanes(_mm256_alignr_epi8(x, none, 16 - 4), x);
    x = combine_lanes(_mm256_alignr_epi8(x, none, 16 - 8), x);
    __m256i half_totals = _mm256_shuffle_epi32(x, LANES == 8 ? 0xff : 0xee);
    return combine_lanes(_mm256_permute2x128_si256(none, half_totals, 0x20), x);
}

/* Scans whole registers from the start of `part`, which it moves on, and returns the new total. */
TARGET_AVX2 static inline carry scan_registers(const elem *in, elem *out, span *part, carry total,
                                               rungs_scan_kind kind) {
    const __m256i none = in_every_lane(identity());
    __m256i before = in_every_lane(narrow(total));
    for (; part->begin + LANES <= part->end; part->begin += LANES) {
        __m256i x = scan_lanes(_mm256_loadu_si256((const void *)(in + part->begin)), none);
        __m256i last = LANES == 8 ? _mm256_permutevar8x32_epi32(x, _mm256_set1_epi32(7))
                                  : _mm256_permute4x64_epi64(x, 0xff);
        if (kind == RUNGS_EXCLUSIVE) /* every lane moves up by one */
            x = _mm256_alignr_epi8(x, _mm256_permute2x128_si256(none, x, 0x20), 16 - sizeof(elem));
        _mm256_storeu_si256((void *)(out + part->begin), combine_lanes(before, x));
#ifdef OPERATOR_WIDE_SUM /* a float total would stop growing, so it is kept as a double */
        total = combine_carries(total, widen(first_lane(last)));
        before = in_every_lane(narrow(total));
#else
        before = combine_lanes(before, last);
        total = first_lane(before);
#endif
    }
    return total;
}
#endif

TARGET_AVX2 void TYPED(scan_avx2)(const rungs_scan_args *args, span part, carry total) {
#ifndef RUNGS_USER_OPERATOR
    total = scan_registers(args->in, args->out, &part, total, args->kind);
#endif
    scan_serial(args->in, args->out, part, total, args->kind);
}

static rungs_status run(const rungs_call *call) {
    TYPED(scan_avx2)(&call->scan, (span){0, call->scan.n}, widen(identity()));
    set_first_result(call->scan.out, call->scan.n, call->scan.kind);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Scan each vector with shifts inside its register, then add the running total.",
    .work = "n log w",
    .depth = "n/w",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
