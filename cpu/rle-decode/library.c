/* Run-length decoding: index the lengths, then fill pieces of equal effort. The chunk pipeline does
 * not suit it, since one chunk of runs may stand for nearly all of the output. */
#include "cpu/rle-decode/kernel.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/team.h"
#include "cpu/scan/short_inputs.h"

enum { MIN_BLOCK_RUNS = 1024, MIN_PIECE_EFFORT = 32 << 10, MOST_PIECES = 1024 };
enum { FEW_RUNS = 512, FEW_BYTES = 16 << 10 };

typedef struct decoding {
    const elem *values;
    const uint32_t *lengths;
    uint64_t runs;
    elem *out;
    uint64_t capacity, *length;
} decoding;

typedef struct decode_job {
    const decode_kernel *loops;
    const elem *values;
    elem *out;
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
                         job->index.length * sizeof(elem) >= STREAMING_BYTES);
}

/* Reports the length, and says whether the output may be written. */
static rungs_status admit(const decoding *asked, uint64_t length) {
    *asked->length = length;
    if (length > asked->capacity)
        return RUNGS_OUTPUT_TOO_SMALL;
    uint64_t bytes = length * sizeof(elem);
    return overlap(asked->values, asked->runs * sizeof(elem), asked->out, bytes) ||
                   overlap(asked->lengths, asked->runs * sizeof(uint32_t), asked->out, bytes)
               ? RUNGS_BAD_ARGUMENT
               : RUNGS_OK;
}

/* A few short runs are done before an index could be set up. Each is stored in whole strides, whose
 * excess the next run covers. */
static void fill_few(const elem *values, const uint32_t *lengths, elem *out, uint64_t length) {
    enum { STRIDE = 32 / sizeof(elem) };
    for (uint64_t at = 0, run = 0; at < length; run++) {
        uint64_t end = at + lengths[run];
        elem value = values[run];
        if (end + STRIDE <= length) {
            do
                for (size_t i = 0; i < STRIDE; i++)
                    out[at + i] = value;
            while ((at += STRIDE) < end);
        } else {
            for (; at < end; at++)
                out[at] = value;
        }
        at = end;
    }
}

__attribute__((noinline)) static rungs_status decode_in_pieces(const decoding *asked, int threads) {
    const uint64_t runs = asked->runs;
    decode_job job; /* no initialiser, which would clear the whole index */
    job.loops = ISA_BEST(TYPED(rle_decode_loops));
    job.values = asked->values;
    job.out = asked->out;

    uint64_t bytes = runs * sizeof(uint32_t),
             blocks = min_u64(runs / MIN_BLOCK_RUNS + 1, MAX_BLOCKS);
    index_open(&job.index, asked->lengths, runs, (int)blocks);
    job.stride = (int)ceil_div(chunk_bytes_for(bytes), bytes / blocks + 1);
    team_share(&(piecework){measure_blocks, &job, ceil_div(blocks, (uint64_t)job.stride), bytes},
               threads);
    index_close(&job.index);
    rungs_status refused = admit(asked, job.index.length);
    if (refused)
        return refused;

    uint64_t effort = job.index.length * sizeof(elem) + runs * RUN_EFFORT; /* in bytes */
    job.pieces = threads == 1 || effort < ALONE_BYTES
                     ? 1
                     : (int)min_u64(effort / MIN_PIECE_EFFORT + 1, MOST_PIECES);
    team_share(&(piecework){fill_piece, &job, (uint64_t)job.pieces, effort}, threads);
    return RUNGS_OK;
}

rungs_status TYPED(rungs_rle_decode)(const elem *values, const uint32_t *lengths, uint64_t runs,
                                     elem *out, uint64_t capacity, uint64_t *length, int threads) {
    if (!is_array(values, runs, sizeof(elem)) || !is_array(lengths, runs, sizeof *lengths) ||
        (capacity && !out) || !length || threads < 0)
        return RUNGS_BAD_ARGUMENT;

    give_head_start(values, min_u64(runs, FEW_RUNS) * sizeof(elem));
    give_head_start(out, capacity * sizeof(elem));
    const decoding asked = {values, lengths, runs, out, capacity, length};
    uint64_t total = runs <= FEW_RUNS ? sum_lengths(lengths, (span){0, runs}) : UINT64_MAX;
    if (total > FEW_BYTES / sizeof(elem))
        return decode_in_pieces(&asked, threads);
    rungs_status status = admit(&asked, total);
    if (status == RUNGS_OK)
        fill_few(values, lengths, out, total);
    return status;
}

#if ELEM_BITS == 8
rungs_status rungs_rle_decode(const uint8_t *values, const uint32_t *lengths, uint64_t runs,
                              uint8_t *out, uint64_t capacity, uint64_t *length, int threads) {
    return rungs_rle_decode_u8(values, lengths, runs, out, capacity, length, threads);
}
#endif
