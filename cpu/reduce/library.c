/* Threads claim pieces of the input, and the pieces' totals are combined in order. The cuts depend
 * on the length alone, so a float sum has the same bits on any number of threads. */
#include <stdatomic.h>

#include "cpu/reduce/kernel.h"
#include "cpu/runtime/arguments.h"

enum { MOST_PIECES = 2048, PAGE_GROUP = PAGE_GROUP_BYTES / sizeof(elem) };

typedef struct reduce_job {
    const elem *in;
    uint64_t n, piece_size;
    carry *totals;
    _Atomic uint64_t claimed;
} reduce_job;

static void total_pieces(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    reduce_job *job = context;
    const reduce_kernel *loop = ISA_BEST(TYPED(reduce_loop));
    for (uint64_t index; (index = atomic_fetch_add(&job->claimed, 1)) * job->piece_size < job->n;) {
        span piece = span_piece(job->n, job->piece_size, index);
        span later = {min_u64(piece.end, piece.begin + PAGE_GROUP), piece.end};
        job->totals[index] =
            loop->total(job->in, piece, lookahead_over(job->in, later, sizeof(elem)));
    }
}

rungs_status TYPED(rungs_reduce)(const elem *in, elem *out, uint64_t n, int threads) {
    if (!is_array(in, n, sizeof(elem)) || !out || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    uint64_t bytes = n * sizeof(elem);
    uint64_t piece_size =
        round_up(ceil_div(n + 1, MOST_PIECES), chunk_bytes_for(bytes) / sizeof(elem));
    carry totals[MOST_PIECES], total = widen(identity());
    reduce_job job = {in, n, piece_size, totals, 0};
    pool_run(pool_threads_for(threads, bytes, BYTES_PER_THREAD), total_pieces, &job);
    for (uint64_t index = 0; index < ceil_div(n, piece_size); index++)
        total = combine_carries(total, totals[index]);
    *out = n > 0 ? narrow(total) : of_nothing();
    return RUNGS_OK;
}
