#include "cpu/lines/library.h"

#include <stdatomic.h>

#include "core/line_frame.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/team.h"

static bool is_short(const line_loops *loops, uint64_t n) {
    return n > 0 && n <= loops->short_bytes;
}

rungs_status lines_encode(const line_loops *loops, encode_job job, uint64_t *words, int threads) {
    if (!frame_is_shape(job.n, job.line) || !is_array(job.in, job.n, 1) || !job.stream || !words ||
        threads < 0 || overlap(job.in, job.n, job.stream, 4 * frame_bound(job.n, job.line)))
        return RUNGS_BAD_ARGUMENT;
    frame_write_header(loops->magic, job.stream, job.n, job.line);
    if (is_short(loops, job.n)) {
        *words = loops->encode_short(&job);
        return RUNGS_OK;
    }
    uint64_t groups = frame_groups(job.n, job.line);
    pipeline plan = {&loops->encode,
                     &job,
                     job.in,
                     groups,
                     FRAME_GROUP_LINES * job.line,
                     {.total = frame_entry_at(groups)}};
    *words = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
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

static bool read_groups(group_reader *read, const decode_job *job, uint32_t *sum, int threads) {
    uint64_t groups = frame_groups(job->n, job->line);
    if (job->n < ALONE_BYTES)
        return read(job, (span){0, groups}, sum);
    reading shared = {read, job,  groups, frame_groups(chunk_bytes_for(job->n), job->line),
                      0,    false};
    team_share(&(piecework){read_chunk, &shared, ceil_div(groups, shared.chunk_size), job->n},
               threads);
    *sum = shared.sum;
    return !shared.damaged;
}

static rungs_status read_stream(uint32_t magic, group_reader *read, const decode_job *job,
                                uint32_t *sum, int threads) {
    if (!frame_is_shape(job->n, job->line) || !is_array(job->stream, job->words, 4) || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    /* The first records can be on their way while the header and the directory are. */
    uint64_t first = frame_entry_at(frame_groups(job->n, job->line));
    for (uint64_t word = first; word < min_u64(job->words, first + 3 * CACHE_LINE);
         word += CACHE_LINE / 4)
        __builtin_prefetch(job->stream + word);
    *sum = 0;
    return frame_is_sound(magic, job->stream, job->words, job->n, job->line) &&
                   read_groups(read, job, sum, threads)
               ? RUNGS_OK
               : RUNGS_DAMAGED_INPUT;
}

rungs_status lines_decode(const line_loops *loops, decode_job job, int threads) {
    if (!is_array(job.out, job.n, 1) || overlap(job.stream, 4 * job.words, job.out, job.n))
        return RUNGS_BAD_ARGUMENT;
    return read_stream(loops->magic, is_short(loops, job.n) ? loops->decode_short : loops->decode,
                       &job, &(uint32_t){0}, threads);
}

rungs_status lines_sum(const line_loops *loops, decode_job job, uint32_t *sum, int threads) {
    return sum ? read_stream(loops->magic, loops->sum, &job, sum, threads) : RUNGS_BAD_ARGUMENT;
}
