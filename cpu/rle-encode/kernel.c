/* Run-length encoding in the chunk pipeline; runs.h says what a summary holds.
 *
 * Whether a run ends in a line is hard to predict. So a block of 64 lines first gets a mask of
 * those that are busy, and a loop then visits its bits. A chunk's notes are these masks. */
#include "cpu/rle-encode/kernel.h"

#include "cpu/rle-encode/ends.h"
#include "cpu/simd/writer.h"

typedef struct encoder {
    writer values, lengths;
    bool has_lengths;
    uint64_t start; /* of the run that has not ended yet */
} encoder;

enum { BLOCK = 64 * LINE };

/* The busy lines of the block that starts `lines`. Adds their runs to *count. */
SIMD_INLINE uint64_t busy_lines(const elem *in, span lines, lookahead *ahead, uint64_t *count) {
    uint64_t busy = 0, many = min_u64(BLOCK, lines.end - lines.begin) / LINE;
#pragma GCC unroll 4
    for (uint64_t i = 0; i < many; i++) {
        if (i % PREFETCH_PAGES == 0)
            lookahead_fetch(ahead);
        uint64_t ends = ends_in_line(in + lines.begin + i * LINE);
        *count += (uint64_t)__builtin_popcountll(ends);
        busy |= (uint64_t)(ends != 0) << i;
    }
    return busy;
}

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    const rungs_rle_encode_args *args = context;
    const elem *in = elements_in(args->in);
    span rest = {end_of_lines(chunk, args->n), chunk.end};
    uint64_t count = 0, first_line = NO_END, last_line = NO_END;
    for (uint64_t block = chunk.begin; block < rest.begin; block += BLOCK) {
        uint64_t busy = busy_lines(in, (span){block, rest.begin}, &ahead, &count);
        notes->words[(block - chunk.begin) / BLOCK] = busy;
        if (busy) {
            first_line = min_u64(first_line, block + LINE * (uint64_t)__builtin_ctzll(busy));
            last_line = block + LINE * (uint64_t)(63 - __builtin_clzll(busy));
        }
    }
    summary found = NO_RUNS;
    if (count)
        found = (summary){count, first_end(first_line, ends_in_line(in + first_line)),
                          last_end(last_line, ends_in_line(in + last_line))};
    return join_runs(found, summarise_serial(*args, rest));
}

SIMD_INLINE void emit(encoder *out, elem value, uint32_t length) {
    writer_append(&out->values, &value, sizeof value);
    if (out->has_lengths)
        writer_append(&out->lengths, &length, sizeof length);
    out->start += length;
}

/* Leaves of the run that stops at `end` no more than one length can hold. */
SIMD_INLINE void emit_splits(encoder *out, const elem *in, uint64_t end) {
    while (__builtin_expect(end - out->start > RUNGS_MAX_RUN, 0) && out->has_lengths)
        emit(out, in[end - 1], RUNGS_MAX_RUN);
}

/* Puts the values and lengths of a line's runs where the writers go next. */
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
    for (int done = 0; done < (LINE > 16 ? __builtin_popcountll(ends) : 1); done += 16) {
        vector_store(out->lengths.next + done * sizeof(uint32_t),
                     _mm512_cvtepu8_epi32(_mm512_castsi512_si128(gaps)));
        gaps = _mm512_alignr_epi32(gaps, gaps, 4);
    }
    /* Only the first run can have begun before the line. */
    uint32_t first = (uint32_t)(first_end(line, ends) - out->start);
    memcpy(out->lengths.next, &first, sizeof first);
}
#else
/* Runs go in batches, the last padded with junk, so that their number seldom decides a branch. */
SIMD_INLINE void stage_runs(const encoder *out, const elem *in, uint64_t line, uint64_t ends,
                            size_t batch) {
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
        }
    }
}
#endif

SIMD_INLINE void emit_line(encoder *out, const elem *in, uint64_t line, size_t batch) {
    uint64_t ends = ends_in_line(in + line);
    size_t count = (size_t)__builtin_popcountll(ends);
    emit_splits(out, in, first_end(line, ends));
    stage_runs(out, in, line, ends, batch);
    writer_advance(&out->values, count * sizeof(elem));
    if (out->has_lengths)
        writer_advance(&out->lengths, count * sizeof(uint32_t));
    out->start = last_end(line, ends);
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *later) {
    lookahead ahead = *later;
    const rungs_rle_encode_args *args = context;
    const elem *in = elements_in(args->in);
    bool streaming = args->n * sizeof(elem) >= STREAMING_BYTES;
    writer_stage values, lengths;
    encoder out = {
        writer_open(&values, elements_out(args->values) + before.total, streaming),
        writer_open(&lengths, args->lengths ? args->lengths + before.total : NULL, streaming),
        args->lengths != NULL, before.last};
    uint64_t i = end_of_lines(chunk, args->n);
    for (uint64_t block = chunk.begin; block < i; block += BLOCK) {
        uint64_t busy = notes ? notes->words[(block - chunk.begin) / BLOCK]
                              : busy_lines(in, (span){block, i}, &ahead, &(uint64_t){0});
        /* Even with no runs to write, `summarise` gets a head start. */
        lookahead_lines(&ahead, BLOCK / LINE / 8);
        /* Where many lines are idle, the others hold few runs. Each batch size gets code of its
         * own. */
        int busy_count = __builtin_popcountll(busy);
        size_t batch = busy_count < 40 ? 2 : busy_count < 61 ? 4 : 8;
        for (; busy; busy &= busy - 1) {
            uint64_t line = block + LINE * (uint64_t)__builtin_ctzll(busy);
            lookahead_step(&ahead);
            if (batch == 8 || SIMD_BYTES == 64)
                emit_line(&out, in, line, 8);
            else if (batch == 4)
                emit_line(&out, in, line, 4);
            else
                emit_line(&out, in, line, 2);
        }
    }
    *later = ahead;
    for (uint64_t end; (end = next_end(args, (span){i, chunk.end})) != NO_END; i = end) {
        emit_splits(&out, in, end);
        emit(&out, in[end - 1], (uint32_t)(end - out.start));
    }
    if (out.has_lengths)
        writer_close(&out.lengths);
    return (summary){(uint64_t)((elem *)writer_close(&out.values) - elements_out(args->values)),
                     before.first, out.start};
}

/* With no lengths to overflow, no run is split. */
static summary join_unsplit(summary before, summary after) {
    summary joined = join_runs(before, after);
    joined.total = before.total + after.total;
    return joined;
}

const encode_kernel SIMD_NAME(TYPED(rle_encode_stages)) = {{summarise, join_runs, finish},
                                                           {summarise, join_unsplit, finish}};
