#include <stdatomic.h>

#include "core/bdi_stream.h"
#include "cpu/bdi/kernel.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/team.h"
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
    uint64_t groups, chunk_size;
    _Atomic uint32_t sum;
    atomic_bool damaged;
} decoding;

static void decode_chunk(void *context, uint64_t chunk) {
    decoding *shared = context;
    uint32_t sum = 0;
    if (!ISA_BEST(bdi_loops)->decode(&shared->job,
                                     span_piece(shared->groups, shared->chunk_size, chunk), &sum))
        shared->damaged = true;
    if (!shared->job.out)
        atomic_fetch_add(&shared->sum, sum);
}

static rungs_status decode(decode_job job, uint32_t *sum, int threads) {
    if (!bdi_is_shape(job.n, job.line) || !is_array(job.stream, job.words, 4) || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (!bdi_frame_is_sound(job.stream, job.words, job.n, job.line))
        return RUNGS_DAMAGED_INPUT;
    uint64_t chunk_bytes = job.n < ALONE_BYTES ? ALONE_BYTES : chunk_bytes_for(job.n);
    decoding shared = {job, bdi_groups(job.n, job.line), bdi_groups(chunk_bytes, job.line), 0,
                       false};
    team_share(
        &(piecework){decode_chunk, &shared, ceil_div(shared.groups, shared.chunk_size), job.n},
        threads);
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
