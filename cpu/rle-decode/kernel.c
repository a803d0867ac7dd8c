/* Filling a piece of the output: groups of short runs by vectors, and the rest a run at a time. */
#include "cpu/rle-decode/kernel.h"

#include "cpu/rle-decode/groups.h"
#include "cpu/runtime/lookahead.h"
#include "cpu/simd/writer.h"

SIMD static void measure(run_index *index, int block) {
    enum { STEP = 4 * CACHE_LINE / sizeof(uint32_t) };
    span runs = span_share(index->runs, block, index->blocks);
    lookahead ahead = lookahead_within(index->lengths, runs, sizeof(uint32_t));
    /* A pair of lengths is added as one number, and the upper ones apart, to tell the sums apart.
     */
    typedef VECTOR_OF(uint64_t) sums;
    sums pairs = {0}, uppers = {0};
    for (; runs.begin + STEP <= runs.end; runs.begin += STEP) {
        lookahead_lines(&ahead, 4);
        for (size_t i = 0; i < STEP; i += SIMD_BYTES / sizeof(uint32_t)) {
            sums loaded = (sums)vector_load(index->lengths + runs.begin + i);
            pairs += loaded;
            uppers += loaded >> 32;
        }
    }
    uint64_t sum = sum_lengths(index->lengths, runs);
    for (size_t lane = 0; lane < SIMD_BYTES / sizeof sum; lane++)
        sum += pairs[lane] - (uppers[lane] << 32) + uppers[lane];
    index->starts[block] = sum;
}

enum { LANES = SIMD_BYTES / sizeof(elem) };

SIMD_INLINE vector copies_of(elem value) {
    typedef VECTOR_OF(elem) elements;
    return (vector)((elements){0} + value);
}

/* `room` is what is left of the piece. A direct writer's junk must stay within it. */
SIMD_INLINE void write_run(writer *out, elem value, uint64_t length, uint64_t room) {
    if (!writer_is_direct(out)) {
        writer_repeat(out, copies_of(value), length * sizeof value);
        return;
    }
    elem *to = (void *)out->next;
    if (length <= LANES && room >= LANES) {
        vector_store(to, copies_of(value));
    } else if (length < LANES || sizeof value == 1) {
        for (uint64_t i = 0; i < length; i++) /* for bytes, the compiler calls memset */
            to[i] = value;
    } else {
        for (uint64_t i = 0; i + LANES < length; i += LANES)
            vector_store(to + i, copies_of(value));
        vector_store(to + length - LANES, copies_of(value));
    }
    writer_advance(out, length * sizeof value);
}

/* write_group writes GROUP runs and takes them from *room, if they are short and leave some. */
#if SEARCHES_GROUPS
SIMD_INLINE bool write_group(writer *out, const elem *values, const uint32_t *lengths,
                             uint64_t *room) {
    /* The search is wasted where runs mostly fill whole vectors. */
    enum { LONGEST_GROUP = 3 * GROUP * SIMD_BYTES };
    run_group group;
    if (!group_load(&group, values, lengths) || group.length > LONGEST_GROUP ||
        group.length + SIMD_BYTES > *room)
        return false;
    for (uint32_t done = 0; done < group.length; done += SIMD_BYTES) {
        vector_store(out->next, group_output(&group, done));
        writer_advance(out, min_u64(SIMD_BYTES, group.length - done));
    }
    *room -= group.length;
    return true;
}
#else
/* Every run is stored as if it had `bytes`, and the next one covers the excess. */
SIMD_INLINE void write_padded(writer *out, const elem *values, const uint32_t *lengths,
                              uint64_t *room, size_t bytes) {
    const size_t together = min_u64(GROUP, WRITER_ROOM / bytes);
    for (size_t first = 0; first < GROUP; first += together) {
        size_t written = 0;
#pragma GCC unroll 4
        for (size_t run = first; run < first + together; written += lengths[run++]) {
            vector copies = copies_of(values[run]);
            for (size_t i = 0; i < bytes; i += SIMD_BYTES)
                memcpy(out->next + written * sizeof(elem) + i, &copies, min_u64(bytes, SIMD_BYTES));
        }
        writer_advance(out, written * sizeof(elem));
        *room -= written;
    }
}

SIMD_INLINE bool write_group(writer *out, const elem *values, const uint32_t *lengths,
                             uint64_t *room) {
    uint32_t longest = 0;
    for (size_t i = 0; i < GROUP; i++)
        longest = lengths[i] > longest ? lengths[i] : longest;
    uint64_t bytes = (uint64_t)longest * sizeof(elem);
    if (bytes > 4 * SIMD_BYTES || *room <= (uint64_t)GROUP * longest + 4 * LANES)
        return false;
    /* Each size is passed on as a constant, and so gets a loop of its own. */
    if (bytes <= SIMD_BYTES / 4)
        write_padded(out, values, lengths, room, max_u64(SIMD_BYTES / 4, sizeof(elem)));
    else if (bytes <= SIMD_BYTES)
        write_padded(out, values, lengths, room, SIMD_BYTES);
    else if (bytes <= 2 * SIMD_BYTES)
        write_padded(out, values, lengths, room, 2 * SIMD_BYTES);
    else
        write_padded(out, values, lengths, room, 4 * SIMD_BYTES);
    return true;
}
#endif

SIMD_INLINE void fill_through(writer out, const run_index *index, const elem *values, piece own) {
    const uint32_t *lengths = index->lengths;
    uint64_t run = own.run, runs = index->runs, room = own.out.end - own.out.begin;
    uint64_t length = own.run_start + lengths[run] - own.out.begin;
    for (uint64_t singles = 1; length < room; length = lengths[run]) {
        write_run(&out, values[run++], length, room);
        room -= length;
        if (--singles > 0)
            continue;
        for (; run + GROUP < runs && write_group(&out, values + run, lengths + run, &room);
             run += GROUP) {
            for (size_t i = 0; i < GROUP; i += CACHE_LINE / sizeof *values)
                prefetch_beyond(values + run + i);
            for (size_t i = 0; i < GROUP; i += CACHE_LINE / sizeof *lengths)
                prefetch_beyond(lengths + run + i);
        }
        singles = GROUP;
    }
    write_run(&out, values[run], room, room);
    writer_close(&out);
}

SIMD static void fill(const run_index *index, const elem *values, elem *to, piece own,
                      bool streaming) {
    writer_stage stage;
    if (streaming)
        fill_through(writer_open(&stage, to + own.out.begin, true), index, values, own);
    else
        fill_through(writer_direct(to + own.out.begin), index, values, own);
}

const decode_kernel SIMD_NAME(TYPED(rle_decode_loops)) = {measure, fill};
