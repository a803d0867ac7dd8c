/* Run-length decoding: index the lengths, then fill pieces of equal effort. The chunk pipeline does
 * not suit it, since one chunk of runs may stand for nearly all of the output. */
#include "cpu/rle-decode/kernel.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/team.h"

enum { MIN_BLOCK_RUNS = 1024, MIN_PIECE_EFFORT = 32 << 10, MOST_PIECES = 1024 };

typedef struct decode_job {
    const decode_kernel *loops;
    const uint8_t *values;
    uint8_t *out;
    int stride; /* the blocks that are measured in one claim */
    int pieces;
    run_index index;
} decode_job;

static void measure_blocks(void *context, uint64_t claim) {
    decode_job *job = context;
    int first = (int)claim * job->stride;
    for (int block = first; block < first + job->stride && block < job->index.blocks; block++)
        job->loops->measure(&job->index, block);
}

static void fill_piece(void *context, uint64_t part) {
    const decode_job *job = context;
    uint64_t slack = index_effort(&job->index) / (uint64_t)job->pieces;
    piece own = job->pieces == 1 ? (piece){.out = {0, job->index.length}}
                                 : index_piece(&job->index, (int)part, job->pieces, slack);
    if (own.out.begin < own.out.end)
        job->loops->fill(&job->index, job->values, job->out, own,
                         job->index.length >= STREAMING_BYTES);
}

rungs_status rungs_rle_decode(const uint8_t *values, const uint32_t *lengths, uint64_t runs,
                              uint8_t *out, uint64_t capacity, uint64_t *length, int threads) {
    if (!is_array(values, runs, 1) || !is_array(lengths, runs, sizeof *lengths) ||
        (capacity && !out) || !length || threads < 0)
        return RUNGS_BAD_ARGUMENT;

    decode_job job; /* no initialiser, which would clear the whole index */
    job.loops = ISA_BEST(rle_decode_loops);
    job.values = values;
    job.out = out;

    uint64_t bytes = runs * sizeof *lengths,
             blocks = min_u64(runs / MIN_BLOCK_RUNS + 1, MAX_BLOCKS);
    index_open(&job.index, lengths, runs, (int)blocks);
    job.stride = (int)ceil_div(chunk_bytes_for(bytes), bytes / blocks + 1);
    team_share(&(piecework){measure_blocks, &job, ceil_div(blocks, (uint64_t)job.stride), bytes},
               threads);
    index_close(&job.index);
    *length = job.index.length;
    if (*length > capacity)
        return RUNGS_OUTPUT_TOO_SMALL;
    if (overlap(values, runs, out, *length) ||
        overlap(lengths, runs * sizeof *lengths, out, *length))
        return RUNGS_BAD_ARGUMENT;

    uint64_t effort = index_effort(&job.index);
    job.pieces = threads == 1 || effort < ALONE_BYTES
                     ? 1
                     : (int)min_u64(effort / MIN_PIECE_EFFORT + 1, MOST_PIECES);
    team_share(&(piecework){fill_piece, &job, (uint64_t)job.pieces, effort}, threads);
    return RUNGS_OK;
}
