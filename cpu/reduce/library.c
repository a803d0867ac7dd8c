/* Threads claim pieces of the input, and the pieces' totals are combined in order. The cuts depend
 * on the length alone, so a float sum has the same bits on any number of threads. */
#include "cpu/reduce/kernel.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/team.h"
#include "cpu/scan/serial.h"
#include "cpu/scan/short_inputs.h"

enum { MOST_PIECES = 2048 };

typedef struct reduce_job {
    const reduce_kernel *loop;
    const elem *in;
    uint64_t n, piece_size;
    carry *totals;
} reduce_job;

static void total_piece(void *context, uint64_t index) {
    const reduce_job *job = context;
    job->totals[index] = job->loop->total(job->in, span_piece(job->n, job->piece_size, index),
                                          job->n * sizeof(elem) >= 4 * SHARED_BYTES);
}

/* Apart, so that a short input does not pay for its frame. */
__attribute__((noinline)) static carry total_in_pieces(const reduce_kernel *loop, const elem *in,
                                                       uint64_t n, int threads) {
    uint64_t bytes = n * sizeof(elem);
    uint64_t piece_size = round_up(ceil_div(n, MOST_PIECES), chunk_bytes_for(bytes) / sizeof(elem));
    carry totals[MOST_PIECES], total = widen(identity());
    reduce_job job = {loop, in, n, piece_size, totals};
    piecework work = {total_piece, &job, ceil_div(n, piece_size), bytes};
    team_share(&work, threads);
    for (uint64_t index = 0; index < work.pieces; index++)
        total = combine_carries(total, totals[index]);
    return total;
}

rungs_status TYPED(rungs_reduce)(const elem *in, elem *out, uint64_t n, int threads) {
    if (!is_array(in, n, sizeof(elem)) || !out || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (n <= SERIAL_ELEMENTS) {
        *out = n > 0 ? narrow(reduce_serial(in, (span){0, n})) : of_nothing();
        return RUNGS_OK;
    }
    give_head_start(in, n * sizeof(elem));
    const reduce_kernel *loop =
        n * sizeof(elem) < 16384 ? ISA_BRIEF(TYPED(reduce_loop)) : ISA_BEST(TYPED(reduce_loop));
    if (n * sizeof(elem) < 2 * ALONE_BYTES)
        *out = narrow(loop->total(in, (span){0, n}, false));
    else
        *out = narrow(total_in_pieces(loop, in, n, threads));
    return RUNGS_OK;
}
