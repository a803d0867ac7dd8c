/* stage_runs puts the values and lengths of a line's runs where the writers go next. With the junk
 * that follows them, they are never more than the line has elements. */
#ifndef RUNGS_CPU_RLE_ENCODE_STAGING_H
#define RUNGS_CPU_RLE_ENCODE_STAGING_H

#include "cpu/rle-encode/ends.h"
#include "cpu/simd/pack.h"
#include "cpu/simd/writer.h"

typedef struct encoder {
    writer values, lengths;
    bool has_lengths;
    uint64_t start; /* of the run that has not ended yet */
} encoder;

/* Whether a line of few runs is quicker taken run by run than in vectors. */
enum { HAS_BATCHES = SIMD_BYTES == 16 || (SIMD_BYTES == 32 && LINE > 16) };

#if SIMD_BYTES == 64
SIMD_INLINE void stage_runs(const encoder *out, const elem *in, uint64_t line, uint64_t ends,
                            size_t batch) {
    (void)batch;
    byte_vector lane = byte_numbers();
    vector items = vector_load(in + line);
    vector_store(out->values.next, ELEM_OP(_mm512_mask_compress_epi, )(items, ends, items));
    if (!out->has_lengths)
        return;

    vector places = _mm512_mask_compress_epi8((vector)lane, ends, (vector)lane);
    vector gaps = _mm512_sub_epi8(places, _mm512_permutexvar_epi8((vector)(lane - 1), places));
    if (LINE == 8)
        _mm256_storeu_si256((void *)out->lengths.next,
                            _mm256_cvtepu8_epi32(_mm512_castsi512_si128(gaps)));
    for (int done = 0; done < (LINE > 16 ? __builtin_popcountll(ends) : LINE / 16); done += 16) {
        vector_store(out->lengths.next + done * sizeof(uint32_t),
                     _mm512_cvtepu8_epi32(_mm512_castsi512_si128(gaps)));
        gaps = _mm512_alignr_epi32(gaps, gaps, 4);
    }
    /* Only the first run can have begun before the line. */
    uint32_t first = (uint32_t)(first_end(line, ends) - out->start);
    memcpy(out->lengths.next, &first, sizeof first);
}
#else
#if SIMD_BYTES == 32
/* Eight elements at a time. The order that packs their values is also the places of their ends. */
SIMD_INLINE void stage_dense_runs(const encoder *out, const elem *in, uint64_t line,
                                  uint64_t ends) {
    char *values = out->values.next, *lengths = out->lengths.next;
    for (size_t lane = 0; lane < LINE; lane += lanes_of_size(sizeof(elem)))
        values += pack_lanes(in + line + lane, sizeof(elem),
                             bits_of_lanes(ends, lane, sizeof(elem)), values);
    uint32_t begun = (uint32_t)(line - out->start); /* elements of the first run, so far */
    for (size_t lane = 0; lane < LINE; lane += 8) {
        uint32_t own = (uint8_t)(ends >> lane);
        uint64_t places = packing_order[own];
        vector gaps = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)(places - (places << 8))));
        vector_store(lengths, _mm256_add_epi32(gaps, _mm256_zextsi128_si256(
                                                         _mm_cvtsi32_si128((int)(begun + 1)))));
        lengths += sizeof(uint32_t) * (size_t)__builtin_popcount(own);
        begun = (begun & -(uint32_t)!own) + (uint32_t)__builtin_clz(own << 24 | 1 << 23);
    }
}
#endif

/* Runs go in batches, the last padded with junk, so that their number seldom decides a branch. */
SIMD_INLINE void stage_runs(const encoder *out, const elem *in, uint64_t line, uint64_t ends,
                            size_t batch) {
#if SIMD_BYTES == 32
    if (!HAS_BATCHES || (batch == 8 && __builtin_popcountll(ends) > LINE / 4)) {
        stage_dense_runs(out, in, line, ends);
        return;
    }
#endif
    char *values = out->values.next, *lengths = out->lengths.next;
    uint32_t previous = (uint32_t)(out->start - line - 1);
    for (; ends; values += batch * sizeof(elem), lengths += batch * sizeof(uint32_t)) {
        for (size_t run = 0; run < batch; run++, ends &= ends - 1) {
#if SIMD_BYTES == 32 && ELEM_BITS == 8
            uint32_t last = (uint32_t)_tzcnt_u64(ends);
#else
            uint32_t last = (uint32_t)__builtin_ctzll(ends | UINT64_C(1) << (LINE - 1));
#endif
            memcpy(values + run * sizeof(elem), in + line + last, sizeof(elem));
            memcpy(lengths + run * sizeof last, &(uint32_t){last - previous}, sizeof last);
            previous = last;
            __asm__("" ::
                        : "memory"); /* or GCC gathers the stores into vectors, at twice the cost */
        }
    }
}
#endif

#endif
