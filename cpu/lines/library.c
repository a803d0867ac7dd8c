#include "cpu/lines/library.h"

#include <stdatomic.h>

#include "cpu/runtime/team.h"

uint64_t lines_encode(const line_loops *loops, const encode_job *job, int threads) {
    uint64_t groups = frame_groups(job->n, job->line);
    pipeline plan = {&loops->encode,
                     job,
                     job->in,
                     groups,
                     FRAME_GROUP_LINES * job->line,
                     {.total = frame_entry_at(groups)}};
    return pipeline_run(&plan, threads).total;
}

/* The directory lets any thread start at any group, so threads simply claim chunks of them. */
typedef struct reading {
    group_reader *read;
    const decode_job *job;
    uint64_t groups, chunk_size;
    _Atomic uint32_t sum;
    atomic_bool damaged;
} reading;

static void read_chunk(void *context, uint64_t chunk) {
    reading *shared = context;
    uint32_t sum = 0;
    if (!shared->read(shared->job, span_piece(shared->groups, shared->chunk_size, chunk), &sum))
        shared->damaged = true;
    if (sum)
        atomic_fetch_add(&shared->sum, sum);
}

rungs_status lines_read(group_reader *read, const decode_job *job, uint32_t *sum, int threads) {
    uint64_t groups = frame_groups(job->n, job->line);
    *sum = 0;
    if (job->n < ALONE_BYTES)
        return read(job, (span){0, groups}, sum) ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    reading shared = {read, job,  groups, frame_groups(chunk_bytes_for(job->n), job->line),
                      0,    false};
    team_share(&(piecework){read_chunk, &shared, ceil_div(groups, shared.chunk_size), job->n},
               threads);
    *sum = shared.sum;
    return shared.damaged ? RUNGS_DAMAGED_INPUT : RUNGS_OK;
}
