/* Run-length encoding in the chunk pipeline; runs.h says what a summary holds.
 *
 * Whether a run ends in a line is hard to predict. So a block of 64 lines first gets a mask of
 * those that are busy, and a loop then visits its bits. A chunk's notes are these masks. */
#include "cpu/rle-encode/kernel.h"

#include "cpu/rle-encode/staging.h"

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

SIMD_INLINE void emit_lines(encoder *out, const elem *in, uint64_t block, uint64_t busy,
                            lookahead *ahead, size_t batch) {
    for (; busy; busy &= busy - 1) {
        uint64_t line = block + LINE * (uint64_t)__builtin_ctzll(busy);
        lookahead_step(ahead);
        uint64_t ends = ends_in_line(in + line);
        size_t count = (size_t)__builtin_popcountll(ends);
        stage_runs(out, in, line, ends, batch);
        writer_advance(&out->values, count * sizeof(elem));
        if (out->has_lengths)
            writer_advance(&out->lengths, count * sizeof(uint32_t));
        out->start = last_end(line, ends);
    }
}

SIMD_INLINE void emit_block(encoder *out, const elem *in, uint64_t block, uint64_t busy,
                            lookahead *ahead) {
    /* Only a block's first run can be too long for a length. */
    if (busy && __builtin_expect(block + BLOCK - out->start > RUNGS_MAX_RUN, 0)) {
        uint64_t line = block + LINE * (uint64_t)__builtin_ctzll(busy);
        emit_splits(out, in, first_end(line, ends_in_line(in + line)));
    }
    /* Where many lines are idle, the others hold few runs. Each batch size gets code of its own. */
    int busy_count = __builtin_popcountll(busy);
    if (!HAS_BATCHES || busy_count > 60)
        emit_lines(out, in, block, busy, ahead, 8);
    else if (busy_count >= 40)
        emit_lines(out, in, block, busy, ahead, 4);
    else
        emit_lines(out, in, block, busy, ahead, 2);
}

SIMD_INLINE summary write_runs(const rungs_rle_encode_args *args, span chunk, encoder out,
                               const chunk_notes *notes, lookahead *later) {
    lookahead ahead = *later;
    const elem *in = elements_in(args->in);
    uint64_t i = end_of_lines(chunk, args->n);
    for (uint64_t block = chunk.begin; block < i; block += BLOCK) {
        uint64_t busy = notes ? notes->words[(block - chunk.begin) / BLOCK]
                              : busy_lines(in, (span){block, i}, &ahead, &(uint64_t){0});
        /* Even with no runs to write, `summarise` gets a head start. */
        lookahead_lines(&ahead, BLOCK / LINE / 8);
        emit_block(&out, in, block, busy, &ahead);
    }
    *later = ahead;
    for (uint64_t end; (end = next_end(args, (span){i, chunk.end})) != NO_END; i = end) {
        emit_splits(&out, in, end);
        emit(&out, in[end - 1], (uint32_t)(end - out.start));
    }
    if (out.has_lengths)
        writer_close(&out.lengths);
    return (summary){.total =
                         (uint64_t)((elem *)writer_close(&out.values) - elements_out(args->values)),
                     .last = out.start};
}

/* A lone worker's junk lands where nothing has been written yet. */
SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const rungs_rle_encode_args *args = context;
    bool streaming = args->n * sizeof(elem) >= STREAMING_BYTES;
    elem *values = elements_out(args->values) + before.total;
    uint32_t *lengths = args->lengths ? args->lengths + before.total : NULL;
    if (!notes && !streaming && lengths)
        return write_runs(
            args, chunk,
            (encoder){writer_direct(values), writer_direct(lengths), true, before.last}, NULL,
            ahead);
    writer_stage stages[2];
    encoder out = {writer_open(&stages[0], values, streaming),
                   writer_open(&stages[1], lengths, streaming), lengths != NULL, before.last};
    return write_runs(args, chunk, out, notes, ahead);
}

/* With no lengths to overflow, no run is split. */
static summary join_unsplit(summary before, summary after) {
    summary joined = join_runs(before, after);
    joined.total = before.total + after.total;
    return joined;
}

const encode_kernel SIMD_NAME(TYPED(rle_encode_stages)) = {{summarise, join_runs, finish},
                                                           {summarise, join_unsplit, finish}};
