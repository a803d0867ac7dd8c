/* Run-length decoding: index the lengths, then fill pieces of equal effort. The chunk pipeline does
 * not suit it, since one chunk of runs may stand for nearly all of the output. */
#include <stdatomic.h>

#include "cpu/rle-decode/kernel.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/pool.h"

enum { MIN_BLOCK_RUNS = 1024, MIN_PIECE_EFFORT = 64 << 10, MAX_PIECES_PER_THREAD = 64 };

typedef struct decode_job {
    const decode_kernel *loops;
    const uint8_t *values;
    uint8_t *out;
    int pieces;
    run_index index;
    atomic_int blocks_claimed, pieces_claimed;
} decode_job;

static void measure_blocks(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    decode_job *job = context;
    for (int block; (block = atomic_fetch_add(&job->blocks_claimed, 1)) < job->index.blocks;)
        job->loops->measure(&job->index, block);
}

static void fill_pieces(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    decode_job *job = context;
    bool streaming = job->index.length >= STREAMING_BYTES;
    for (int part; (part = atomic_fetch_add(&job->pieces_claimed, 1)) < job->pieces;) {
        piece own = index_piece(&job->index, part, job->pieces);
        if (own.out.begin < own.out.end)
            job->loops->fill(&job->index, job->values, job->out, own, streaming);
    }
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
    atomic_init(&job.blocks_claimed, 0);
    atomic_init(&job.pieces_claimed, 0);

    index_open(&job.index, lengths, runs, (int)min_u64(runs / MIN_BLOCK_RUNS + 1, MAX_BLOCKS));
    pool_run(pool_threads_for(threads, runs * sizeof *lengths, BYTES_PER_THREAD), measure_blocks,
             &job);
    index_close(&job.index);
    *length = job.index.length;
    if (*length > capacity)
        return RUNGS_OUTPUT_TOO_SMALL;
    if (overlap(values, runs, out, *length) ||
        overlap(lengths, runs * sizeof *lengths, out, *length))
        return RUNGS_BAD_ARGUMENT;

    uint64_t effort = index_effort(&job.index);
    int workers = pool_threads_for(threads, effort, BYTES_PER_THREAD);
    job.pieces = workers == 1 ? 1
                              : (int)min_u64(effort / MIN_PIECE_EFFORT + 1,
                                             (uint64_t)workers * MAX_PIECES_PER_THREAD);
    pool_run(workers, fill_pieces, &job);
    return RUNGS_OK;
}
