#include "cpu/rle-decode/pieces.h"

enum { STRIDE = 64 };

static uint64_t first_run_of(const run_index *index, int block) {
    return span_share(index->runs, block, index->blocks).begin;
}

static int block_at(const run_index *index, uint64_t effort) {
    int low = 0, high = index->blocks;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (index->starts[middle] + first_run_of(index, middle) * RUN_EFFORT <= effort)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Passes over runs, `stride` at a time, as long as they are done within that much effort. */
static inline void skip_runs(const run_index *index, piece *at, uint64_t effort, uint64_t stride) {
    for (uint64_t next; (next = at->run + stride) <= index->runs; at->run = next) {
        uint64_t next_start = at->run_start + sum_lengths(index->lengths, (span){at->run, next});
        if (next_start + next * RUN_EFFORT > effort)
            return;
        at->run_start = next_start;
    }
}

/* All that is left after that much effort, or after up to `slack` less. */
static piece rest_after(const run_index *index, uint64_t effort, uint64_t slack) {
    if (effort >= index_effort(index))
        return (piece){{index->length, index->length}, index->runs, index->length};
    int block = block_at(index, effort);
    piece rest = {{0, index->length}, first_run_of(index, block), index->starts[block]};
    if (effort - rest.run * RUN_EFFORT - rest.run_start < slack) {
        rest.out.begin = rest.run_start;
        return rest;
    }
    skip_runs(index, &rest, effort, STRIDE);
    skip_runs(index, &rest, effort, 1);
    rest.out.begin =
        min_u64(effort - rest.run * RUN_EFFORT, rest.run_start + index->lengths[rest.run]);
    return rest;
}

piece index_piece(const run_index *index, int part, int parts, uint64_t slack) {
    span effort = span_share(index_effort(index), part, parts);
    piece own = rest_after(index, effort.begin, slack);
    own.out.end = rest_after(index, effort.end, slack).out.begin;
    return own;
}
