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

/* `room` is what is left of the piece. A direct writer's junk must stay within it. */
SIMD_INLINE void write_run(writer *out, uint8_t value, uint64_t length, uint64_t room) {
    if (!writer_is_direct(out)) {
        writer_repeat(out, value, length);
        return;
    }
    if (length <= SIMD_BYTES && room >= SIMD_BYTES)
        vector_store(out->next, vector_of_byte(value));
    else
        memset(out->next, value, length);
    writer_advance(out, length);
}

/* Writes GROUP runs and takes them from *room, if they are short and leave some. */
SIMD_INLINE bool write_group(writer *out, const uint8_t *values, const uint32_t *lengths,
                             uint64_t *room) {
#if SIMD_BYTES > 16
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
#else
    uint32_t bits = 0, written = 0;
    for (size_t i = 0; i < GROUP; i++)
        bits |= lengths[i];
    if (bits >= SIMD_BYTES || *room <= GROUP * SIMD_BYTES)
        return false;
    for (size_t i = 0; i < GROUP; written += lengths[i++])
        vector_store(out->next + written, vector_of_byte(values[i]));
    writer_advance(out, written);
    *room -= written;
#endif
    return true;
}

SIMD_INLINE void fill_through(writer out, const run_index *index, const uint8_t *values,
                              piece own) {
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
            prefetch_beyond(values + run);
            for (size_t i = 0; i < GROUP; i += CACHE_LINE / sizeof *lengths)
                prefetch_beyond(lengths + run + i);
        }
        singles = GROUP;
    }
    write_run(&out, values[run], room, room);
    writer_close(&out);
}

SIMD static void fill(const run_index *index, const uint8_t *values, uint8_t *to, piece own,
                      bool streaming) {
    writer_stage stage;
    if (streaming)
        fill_through(writer_open(&stage, to + own.out.begin, true), index, values, own);
    else
        fill_through(writer_direct(to + own.out.begin), index, values, own);
}

const decode_kernel SIMD_NAME(rle_decode_loops) = {measure, fill};
