/* Which elements a selection keeps, as bits. The callers pass a job whose rule is a constant, and
 * so each rule gets loops of its own. */
#ifndef RUNGS_CPU_SELECT_KEEPERS_H
#define RUNGS_CPU_SELECT_KEEPERS_H

#include "cpu/select/job.h"
#include "cpu/simd/pack.h"

#define WITH_ELEM_BITS(before, after) WITH_EXPANDED(before, ELEM_BITS, after)
#define WITH_EXPANDED(before, bits, after) WITH_JOINED(before, bits, after)
#define WITH_JOINED(before, bits, after) before##bits##after
#define UNSIGNED_ELEM WITH_ELEM_BITS(uint, _t)

enum { WORD = 64, LANES = SIMD_BYTES > 16 ? SIMD_BYTES / sizeof(elem) : 1 };

SIMD_INLINE bool is_in_range(select_job job, uint64_t i) {
    uint64_t bits = 0;
    memcpy(&bits, job.in + i, sizeof(elem));
    return interval_holds(job.range, bits, sizeof(elem));
}

/* A bit for each of the LANES elements from i on. */
SIMD_INLINE uint64_t lanes_in_range(select_job job, uint64_t i) {
#if SIMD_BYTES > 16
    typedef VECTOR_OF(UNSIGNED_ELEM) keys;
    typedef __typeof__((keys){0} < 1) signed_keys;
    keys x = (keys)vector_load(job.in + i), most = (keys){0} + (UNSIGNED_ELEM)job.range.span;
    if (sizeof(elem) >= 4)
        x ^= (keys)((signed_keys)x >> (ELEM_BITS - 1)) & (UNSIGNED_ELEM)job.range.flip;
    x -= (UNSIGNED_ELEM)job.range.first;
#endif
#if SIMD_BYTES == 64
    return MASK_BITS(WITH_ELEM_BITS(_mm512_cmple_epu, _mask)((vector)x, (vector)most));
#elif SIMD_BYTES == 32
    return bits_of_true_lanes((vector)(x <= most), sizeof(elem));
#else
    return is_in_range(job, i);
#endif
}

/* A bit for each of the WORD elements from i on, where i is a multiple of that. */
SIMD_INLINE uint64_t word_of_keepers(select_job job, uint64_t i) {
    static const char zeros[SIMD_BYTES];
    uint64_t word = 0;
    if (job.rule == BY_BITS)
        memcpy(&word, job.mask + i / 8, sizeof word);
    for (size_t lane = 0; job.rule == BY_BYTES && lane < WORD; lane += lanes_of_size(1))
        word |= lanes_that_differ(job.mask + i + lane, zeros, 1) << lane;
    for (size_t lane = 0; job.rule == BY_RANGE && lane < WORD; lane += LANES)
        word |= lanes_in_range(job, i + lane) << lane;
    return word;
}

SIMD_INLINE bool is_keeper(select_job job, uint64_t i) {
    return job.rule == BY_BYTES  ? job.mask[i] != 0
           : job.rule == BY_BITS ? job.mask[i / 8] >> i % 8 & 1
                                 : is_in_range(job, i);
}

/* The part starts at a multiple of WORD. Each word fetches that many lines ahead. */
SIMD_INLINE uint64_t count_keepers(select_job job, span part, lookahead ahead, size_t lines) {
    uint64_t kept = 0, i = part.begin;
    for (; i + WORD <= part.end; i += WORD) {
        lookahead_lines(&ahead, lines);
        if (job.rule != BY_RANGE)
            kept += (uint64_t)__builtin_popcountll(word_of_keepers(job, i));
        for (size_t lane = 0; job.rule == BY_RANGE && lane < WORD; lane += LANES)
            kept += (uint64_t)__builtin_popcountll(lanes_in_range(job, i + lane));
    }
    for (; i < part.end; i++)
        kept += is_keeper(job, i);
    return kept;
}

#endif
