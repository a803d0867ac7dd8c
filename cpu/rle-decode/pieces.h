/* Cutting a decode into pieces of equal effort.
 *
 * Sharing out the runs fails on one huge run, and sharing out the output fails on millions of empty
 * ones. So effort counts both: a unit for each element, and then RUN_EFFORT for the run itself. */
#ifndef RUNGS_CPU_RLE_DECODE_PIECES_H
#define RUNGS_CPU_RLE_DECODE_PIECES_H

#include "cpu/runtime/span.h"
#include "rungs_plugin.h"

enum { RUN_EFFORT = 16, MAX_BLOCKS = 2048 };

/* Where the output of each block of runs starts. A block is a span_share of the runs. */
typedef struct run_index {
    const uint32_t *lengths;
    uint64_t runs;
    int blocks;
    uint64_t starts[MAX_BLOCKS];
    uint64_t length; /* of the whole output */
} run_index;

/* A part of the output, and the run at its beginning, which may have started earlier. */
typedef struct piece {
    span out;
    uint64_t run, run_start;
} piece;

static inline uint64_t sum_lengths(const uint32_t *lengths, span runs) {
    uint64_t sum = 0;
    for (uint64_t run = runs.begin; run < runs.end; run++)
        sum += lengths[run];
    return sum;
}

/* An index is opened, then each block is measured (on any thread), and then it is closed. */
static inline void index_open(run_index *index, const uint32_t *lengths, uint64_t runs,
                              int blocks) {
    index->lengths = lengths;
    index->runs = runs;
    index->blocks = blocks;
}

static inline void index_measure(run_index *index, int block) {
    index->starts[block] =
        sum_lengths(index->lengths, span_share(index->runs, block, index->blocks));
}

static inline void index_close(run_index *index) {
    index->length = offsets_from_counts(index->starts, index->blocks);
}

static inline uint64_t index_effort(const run_index *index) {
    return index->length + index->runs * RUN_EFFORT;
}

/* Piece `part` of `parts`, from a closed index. A cut moves back to the start of its block if that
 * is within `slack` of effort, which saves reading the block's lengths again. */
piece index_piece(const run_index *index, int part, int parts, uint64_t slack)
    OFFERED_AS(index_piece);

/* Sets the length and the status, and says whether to go on and decode. */
static inline bool report_length(const rungs_rle_decode_args *args, uint64_t length) {
    *args->length = length;
    *args->status = length <= args->capacity ? RUNGS_OK : RUNGS_OUTPUT_TOO_SMALL;
    return length <= args->capacity;
}

#endif
