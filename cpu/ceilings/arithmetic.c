/* The ceiling of a compute-bound problem: as many unfused float operations, with nothing to wait
 * for, in the widest vectors on every core. */
#include <stdatomic.h>

#include "cpu/ceilings/arithmetic_kernel.h"
#include "cpu/runtime/rung.h"
#include "model/ceiling.h"

/* Some microseconds of work, and a whole number of rounds for every instruction set. */
enum { PIECE_PAIRS = 7 << 16 };

typedef struct arithmetic_job {
    const arithmetic_work *work;
    _Atomic uint64_t claimed;
    _Atomic uint32_t checksum;
} arithmetic_job;

static void step_pieces(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    arithmetic_job *job = context;
    uint64_t pairs = job->work->pairs;
    uint32_t checksum = 0;
    for (uint64_t first; (first = atomic_fetch_add(&job->claimed, PIECE_PAIRS)) < pairs;)
        checksum +=
            ISA_BEST(arithmetic_loop)->step(min_u64(PIECE_PAIRS, pairs - first), job->work->one);
    atomic_fetch_add(&job->checksum, checksum);
}

static rungs_status run(const rungs_call *call) {
    arithmetic_job job = {call->ceiling, 0, 0};
    pool_run(pool_threads_for(threads_of(call), job.work->pairs, PIECE_PAIRS), step_pieces, &job);
    *job.work->checksum += job.checksum;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = CEILING_OF_ARITHMETIC,
    .name = "cpu/ceiling",
    .idea = "Only do the case's number of unfused float operations, in independent chains.",
    .work = "n",
    .depth = "n/(pw)",
    .flags = RUNGS_CEILING,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
