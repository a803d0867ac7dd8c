/* Run-length encoding in the chunk pipeline; runs.h says what a summary holds.
 *
 * With long runs the two stages take equally long, so they share the prefetching: `finish` fetches
 * the first half of the next chunk, and `summarise` the second while it works on the first. */
#include "cpu/rle-encode/kernel.h"

#include "cpu/rle-encode/ends.h"
#include "cpu/simd/writer.h"

typedef struct encoder {
    writer values, lengths;
    uint64_t start; /* of the run that has not ended yet */
} encoder;

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes) {
    (void)notes;
    const rungs_rle_encode_args *args = context;
    const uint8_t *in = args->in;
    span rest = {end_of_lines(chunk, args->n), chunk.end};
    lookahead ahead = lookahead_over(in, (span){(chunk.begin + chunk.end) / 2, chunk.end}, 1);
    uint64_t count = 0, first_line = NO_END, last_line = NO_END;
    for (uint64_t line = chunk.begin; line < rest.begin; line += CACHE_LINE) {
        if (line / CACHE_LINE % 4) /* faster than one in two, to stay ahead to the end */
            lookahead_step(&ahead);
        uint64_t ends = ends_in_line(in + line);
        first_line = count ? first_line : line;
        last_line = ends ? line : last_line;
        count += (uint64_t)__builtin_popcountll(ends);
    }
    summary found = NO_RUNS;
    if (count)
        found = (summary){count, first_end(first_line, ends_in_line(in + first_line)),
                          last_end(last_line, ends_in_line(in + last_line))};
    return join_runs(found, summarise_serial(*args, rest));
}

SIMD_INLINE void emit(encoder *out, uint8_t value, uint32_t length) {
    writer_append(&out->values, &value, sizeof value);
    writer_append(&out->lengths, &length, sizeof length);
    out->start += length;
}

/* Leaves of the run that stops at `end` no more than one length can hold. */
SIMD_INLINE void emit_splits(encoder *out, const uint8_t *in, uint64_t end) {
    while (__builtin_expect(end - out->start > RUNGS_MAX_RUN, 0))
        emit(out, in[end - 1], RUNGS_MAX_RUN);
}

/* Puts the values and lengths of a line's runs where the writers go next. */
#if SIMD_BYTES == 64
SIMD_INLINE void stage_runs(const encoder *out, const uint8_t *in, uint64_t line, uint64_t ends) {
    const byte_vector lane = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                              16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
                              32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
                              48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};
    vector bytes = vector_load(in + line);
    vector_store(out->values.next, _mm512_mask_compress_epi8(bytes, ends, bytes));

    vector places = _mm512_mask_compress_epi8((vector)lane, ends, (vector)lane);
    vector gaps = _mm512_sub_epi8(places, _mm512_permutexvar_epi8((vector)(lane - 1), places));
    for (int done = 0; done < __builtin_popcountll(ends); done += 16) {
        vector_store(out->lengths.next + done * sizeof(uint32_t),
                     _mm512_cvtepu8_epi32(_mm512_castsi512_si128(gaps)));
        gaps = _mm512_alignr_epi32(gaps, gaps, 4);
    }
    /* Only the first run can have begun before the line. */
    uint32_t first = (uint32_t)(first_end(line, ends) - out->start);
    memcpy(out->lengths.next, &first, sizeof first);
}
#else
SIMD_INLINE void stage_runs(const encoder *out, const uint8_t *in, uint64_t line, uint64_t ends) {
    uint64_t start = out->start;
    for (size_t run = 0; ends; run++, ends &= ends - 1) {
        uint64_t end = first_end(line, ends);
        uint32_t length = (uint32_t)(end - start);
        out->values.next[run] = (char)in[end - 1];
        memcpy(out->lengths.next + run * sizeof length, &length, sizeof length);
        start = end;
    }
}
#endif

SIMD_INLINE void emit_line(encoder *out, const uint8_t *in, uint64_t line, uint64_t ends) {
    size_t count = (size_t)__builtin_popcountll(ends);
    emit_splits(out, in, first_end(line, ends));
    stage_runs(out, in, line, ends);
    writer_advance(&out->values, count);
    writer_advance(&out->lengths, count * sizeof(uint32_t));
    out->start = last_end(line, ends);
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead ahead) {
    (void)notes;
    const rungs_rle_encode_args *args = context;
    const uint8_t *in = args->in;
    bool streaming = args->n >= STREAMING_BYTES;
    writer_stage values, lengths;
    encoder out = {writer_open(&values, args->values + before.total, streaming),
                   writer_open(&lengths, args->lengths + before.total, streaming), before.last};
    uint64_t i = chunk.begin;
    for (uint64_t stop = end_of_lines(chunk, args->n); i < stop; i += CACHE_LINE) {
        if (i / CACHE_LINE % 2)
            lookahead_step(&ahead);
        uint64_t ends = ends_in_line(in + i);
        if (ends)
            emit_line(&out, in, i, ends);
    }
    for (uint64_t end; (end = next_end(args, (span){i, chunk.end})) != NO_END; i = end) {
        emit_splits(&out, in, end);
        emit(&out, in[end - 1], (uint32_t)(end - out.start));
    }
    writer_close(&out.lengths);
    return (summary){(uint64_t)((uint8_t *)writer_close(&out.values) - args->values), before.first,
                     out.start};
}

const pipeline_stages SIMD_NAME(rle_encode_stages) = {summarise, join_runs, finish,
                                                      .rounds = false};
