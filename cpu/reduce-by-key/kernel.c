/* Reduction by key in the chunk pipeline, whose input is the keys. A run belongs to the chunk in
 * which it ends. `summarise` reads only the values after a chunk's last end, and `finish` only
 * those up to it, so each is read once.
 *
 * Chunks and blocks are cut by index, so a float sum has the same bits wherever its buffers lie. */
#include "cpu/reduce-by-key/blocks.h"
#include "cpu/reduce-by-key/job.h"
#include "cpu/simd/writer.h"

_Static_assert(BLOCK * sizeof(elem) <= WRITER_ROOM, "a block's results are written at once");

enum { VALUE_LINES = (BLOCK * sizeof(elem) + CACHE_LINE - 1) / CACHE_LINE };

/* The callers pass a job whose size of key is a constant, and so each size gets its own loops. */
SIMD_INLINE keyed_job with_keys_of(const keyed_job *job, size_t size) {
    keyed_job known = *job;
    known.keys.size = size;
    return known;
}

SIMD_INLINE const char *key_at(keyed_job job, uint64_t i) {
    return (const char *)job.keys.in + i * job.keys.size;
}

/* A whole block is followed by at least one more key. */
SIMD_INLINE uint64_t end_of_whole_blocks(keyed_job job, span part) {
    return part.begin + (min_u64(part.end, job.n - 1) - part.begin) / BLOCK * BLOCK;
}

SIMD_INLINE uint32_t ends_in_block(keyed_job job, uint64_t i) {
    uint64_t ends = 0;
    for (size_t lane = 0; lane < BLOCK; lane += lanes_of_size(job.keys.size))
        ends |= lanes_that_differ(key_at(job, i + lane), key_at(job, i + lane + 1), job.keys.size)
                << lane;
    return (uint32_t)ends;
}

/* For what is left after the whole blocks. */
SIMD_INLINE uint32_t ends_in_rest(keyed_job job, span rest) {
    uint32_t ends = 0;
    for (uint64_t i = rest.begin; i < rest.end; i++)
        ends |= (uint32_t)(i + 1 == job.n ||
                           memcmp(key_at(job, i), key_at(job, i + 1), job.keys.size) != 0)
                << (i - rest.begin);
    return ends;
}

SIMD_INLINE carry combine_part(const elem *in, span part) {
    lookahead ahead = lookahead_within(in, part, sizeof(elem));
    carry open = widen(identity());
    for (; part.begin + BLOCK <= part.end; part.begin += BLOCK) {
        lookahead_lines(&ahead, VALUE_LINES);
        open = extend_by_block(open, in + part.begin);
    }
    return extend_one_by_one(open, in + part.begin, part.end - part.begin);
}

SIMD_INLINE uint64_t after_last_end(uint64_t block, uint32_t ends, uint64_t if_none) {
    uint64_t after = block + BLOCK - (uint64_t)__builtin_clz(ends | 1);
    return if_none + ((after - if_none) & (0 - (uint64_t)(ends != 0)));
}

/* Notes where the run that is left open starts. */
SIMD_INLINE summary summarise_runs(keyed_job job, span chunk, chunk_notes *notes, lookahead ahead) {
    span rest = {end_of_whole_blocks(job, chunk), chunk.end}, open = chunk;
    uint64_t runs = 0;
    for (uint64_t i = chunk.begin; i < rest.begin; i += BLOCK) {
        lookahead_lines(&ahead, 2 * BLOCK * job.keys.size / CACHE_LINE);
        uint32_t ends = ends_in_block(job, i);
        runs += (uint64_t)__builtin_popcount(ends);
        open.begin = after_last_end(i, ends, open.begin);
    }
    uint32_t ends = ends_in_rest(job, rest);
    notes->words[0] = open.begin = after_last_end(rest.begin, ends, open.begin);
    return summary_of_runs(runs + (uint64_t)__builtin_popcount(ends), combine_part(job.in, open));
}

static summary join(summary before, summary chunk) {
    carry open = open_run_of(chunk);
    return summary_of_runs(before.total + chunk.total,
                           chunk.total ? open : combine_carries(open_run_of(before), open));
}

SIMD_INLINE summary write_runs(keyed_job job, span part, carry open, writer keys, writer results,
                               lookahead *later) {
    const size_t size = job.keys.size;
    lookahead ahead = *later, values = lookahead_within(job.in, part, sizeof(elem));
    span rest = {end_of_whole_blocks(job, part), part.end};
    uint32_t busy = 0; /* a bit for each of the latest blocks in which a run ended */
    for (uint64_t i = part.begin; i < rest.begin; i += BLOCK) {
        lookahead_lines(&ahead, BLOCK * size / CACHE_LINE);
        lookahead_lines(&values, VALUE_LINES);
        uint32_t ends = ends_in_block(job, i);
        /* Only after several blocks with no end is this branch easy to predict. */
        if ((busy = 2 * busy + (ends != 0)) % 8 == 0) {
            open = extend_by_block(open, job.in + i);
            continue;
        }
        size_t bytes = 0;
        for (size_t lane = 0; lane < BLOCK; lane += lanes_of_size(size))
            bytes += pack_lanes(key_at(job, i + lane), size, bits_of_lanes(ends, lane, size),
                                keys.next + bytes);
        writer_advance(&keys, bytes);
        writer_advance(&results, reduce_block(job.in + i, ends, &open, results.next));
    }
    uint32_t ends = ends_in_rest(job, rest);
    writer_advance(&results, reduce_one_by_one(job.in + rest.begin, rest.end - rest.begin, ends,
                                               &open, results.next));
    for (; ends; ends &= ends - 1)
        writer_append(&keys, key_at(job, rest.begin + (uint64_t)__builtin_ctz(ends)), size);
    *later = ahead;
    writer_close(&keys);
    return summary_of_runs((uint64_t)((elem *)writer_close(&results) - job.out), open);
}

/* A lone worker's junk lands where nothing has been written yet. */
SIMD_INLINE summary finish_runs(keyed_job job, span chunk, summary before, const chunk_notes *notes,
                                lookahead *ahead) {
    char *keys = (char *)job.keys.out + before.total * job.keys.size;
    elem *results = job.out + before.total;
    if (!notes && !job.streaming)
        return write_runs(job, chunk, open_run_of(before), writer_direct(keys),
                          writer_direct(results), ahead);
    writer_stage stages[2];
    chunk.end = notes ? notes->words[0] : chunk.end;
    return write_runs(job, chunk, open_run_of(before), writer_open(&stages[0], keys, job.streaming),
                      writer_open(&stages[1], results, job.streaming), ahead);
}

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    const keyed_job *job = context;
    return job->keys.size == 4 ? summarise_runs(with_keys_of(job, 4), chunk, notes, ahead)
                               : summarise_runs(with_keys_of(job, 8), chunk, notes, ahead);
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const keyed_job *job = context;
    return job->keys.size == 4 ? finish_runs(with_keys_of(job, 4), chunk, before, notes, ahead)
                               : finish_runs(with_keys_of(job, 8), chunk, before, notes, ahead);
}

const pipeline_stages SIMD_NAME(TYPED(reduce_by_key_stages)) = {summarise, join, finish,
                                                                .rounds = OPERATOR_ROUNDS};
