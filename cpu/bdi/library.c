#include <stdatomic.h>

#include "core/bdi_stream.h"
#include "cpu/bdi/kernel.h"
#include "cpu/runtime/arguments.h"
#include "rungs.h"

rungs_status rungs_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line, uint32_t *stream,
                              uint64_t *words, int threads) {
    if (!bdi_is_shape(n, line) || !is_array(in, n, 1) || !stream || !words || threads < 0 ||
        overlap(in, n, stream, 4 * rungs_bdi_bound(n, line)))
        return RUNGS_BAD_ARGUMENT;
    uint64_t groups = bdi_groups(n, line);
    encode_job job = {in, n, line, stream};
    pipeline plan = {&ISA_BEST(bdi_loops)->encode,   &job, in, groups, BDI_GROUP_LINES * line,
                     {.total = bdi_entry_at(groups)}};
    bdi_write_header(stream, n, line);
    *words = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
}

/* The directory lets any thread start at any group, so threads simply claim chunks of them. */
typedef struct decoding {
    decode_job job;
    _Atomic uint64_t claimed;
    _Atomic uint32_t sum;
    atomic_bool damaged;
} decoding;

static void decode_chunks(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    decoding *shared = context;
    const decode_job *job = &shared->job;
    uint64_t groups = bdi_groups(job->n, job->line),
             size = bdi_groups(chunk_bytes_for(job->n), job->line);
    uint32_t sum = 0;
    for (uint64_t chunk; (chunk = atomic_fetch_add(&shared->claimed, 1)) * size < groups;)
        if (!ISA_BEST(bdi_loops)->decode(job, span_piece(groups, size, chunk), &sum))
            shared->damaged = true;
    atomic_fetch_add(&shared->sum, sum);
}

static rungs_status decode(decode_job job, uint32_t *sum, int threads) {
    if (!bdi_is_shape(job.n, job.line) || !is_array(job.stream, job.words, 4) || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (!bdi_frame_is_sound(job.stream, job.words, job.n, job.line))
        return RUNGS_DAMAGED_INPUT;
    decoding shared = {job, 0, 0, false};
    pool_run(pool_threads_for(threads, job.n, BYTES_PER_THREAD), decode_chunks, &shared);
    *sum = shared.sum;
    return shared.damaged ? RUNGS_DAMAGED_INPUT : RUNGS_OK;
}

rungs_status rungs_bdi_decode(const uint32_t *stream, uint64_t words, uint8_t *out, uint64_t n,
                              uint32_t line, int threads) {
    if (!is_array(out, n, 1) || overlap(stream, 4 * words, out, n))
        return RUNGS_BAD_ARGUMENT;
    return decode((decode_job){stream, words, n, line, out}, &(uint32_t){0}, threads);
}

rungs_status rungs_bdi_sum(const uint32_t *stream, uint64_t words, uint32_t *sum, uint64_t n,
                           uint32_t line, int threads) {
    return sum ? decode((decode_job){stream, words, n, line, NULL}, sum, threads)
               : RUNGS_BAD_ARGUMENT;
}
