/* Compare w elements with zero at once, and look up by the resulting mask the permutation that
 * moves the kept ones to the front. Store the whole register, and advance by the number kept: the
 * next store covers the junk. The main loop has no branch to mispredict.
 *
 * Work n, depth n/w. What one core can draw from memory limits it. */
#include "cpu/compact/avx2.h"

#include <immintrin.h>
#include <stdalign.h>

/* A register is eight 32-bit words. An 8-byte element is two that move together. */
enum { LANES = sizeof(__m256i) / sizeof(elem), WORDS_EACH = 8 / LANES };

/* For each mask, the numbers of its set bits: 0b00101100 has 2, 3, 5, and then junk. */
static alignas(32) uint32_t packing_order[256][8];

__attribute__((constructor)) static void fill_packing_order(void) {
    for (uint32_t mask = 0; mask < 256; mask++)
        for (uint32_t word = 0, kept = 0; word < 8; word++)
            if (mask >> word & 1)
                packing_order[mask][kept++] = word;
}

/* A bit for each word that is kept. The sign of a float is ignored, since -0 is zero too. */
TARGET_AVX2 static inline unsigned words_to_keep(__m256i x) {
    const __m256i zero = _mm256_setzero_si256();
    if (ELEM_IS_FLOAT)
        x = LANES == 8 ? _mm256_slli_epi32(x, 1) : _mm256_slli_epi64(x, 1);
    __m256i is_zero = LANES == 8 ? _mm256_cmpeq_epi32(x, zero) : _mm256_cmpeq_epi64(x, zero);
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) ^ 0xff;
}

TARGET_AVX2 uint64_t TYPED(compact_avx2)(const rungs_compact_args *args, span part, span place) {
    const elem *in = args->in;
    elem *out = args->out;
    uint64_t i = part.begin, at = place.begin;
    for (; i + LANES <= part.end && at + LANES <= place.end; i += LANES) {
        __m256i x = _mm256_loadu_si256((const void *)(in + i));
        unsigned keep = words_to_keep(x);
        __m256i order = _mm256_load_si256((const void *)packing_order[keep]);
        _mm256_storeu_si256((void *)(out + at), _mm256_permutevar8x32_epi32(x, order));
        at += (unsigned)_mm_popcnt_u32(keep) / WORDS_EACH;
    }

    /* Too little input or room is left to store a whole register. */
    while (i < part.end && at < place.end) {
        if (i + LANES <= part.end && !words_to_keep(_mm256_loadu_si256((const void *)(in + i)))) {
            i += LANES;
        } else {
            out[at] = in[i];
            at += is_kept(in[i++]);
        }
    }
    return at;
}

static rungs_status run(const rungs_call *call) {
    span all = {0, call->compact.n};
    *call->compact.kept = TYPED(compact_avx2)(&call->compact, all, all);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Pack each vector with a permutation looked up by its mask, and store it whole.",
    .work = "n",
    .depth = "n/w",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
