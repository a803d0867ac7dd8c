/* Scan in the chunk pipeline. A chunk's summary is its total.
 *
 * Chunks and vectors are cut by index, never by address, so a float sum has the same bits wherever
 * its buffers lie. An output that does not start on a cache line is realigned by a writer. */
#include "cpu/scan/kernel.h"

#include "cpu/scan/vectors.h"
#include "cpu/simd/writer.h"

enum { PER_LINE = CACHE_LINE / sizeof(elem) };

typedef enum route { TO_CACHE, TO_MEMORY, THROUGH_WRITER } route;

SIMD static summary summarise(const void *context, span chunk) {
    const scan_job *job = context;
    return summary_of(reduce_vectors(job->in, chunk));
}

static summary join(summary before, summary chunk) {
    return summary_of(combine_carries(carry_of(before), carry_of(chunk)));
}

SIMD_INLINE void scan_line(const elem *in, char *to, running *before, rungs_scan_kind kind,
                           bool streaming) {
    for (size_t i = 0; i < PER_LINE; i += LANES, to += sizeof(lanes)) {
        lanes result = scan_vector(lanes_load(in + i), before, kind);
#if SIMD_BYTES > 16
        vector_put(to, result, streaming);
#else
        (void)streaming;
        lanes_store(to, result);
#endif
    }
}

SIMD_INLINE carry scan_chunk(scan_job job, span chunk, carry total, lookahead ahead, route way) {
    writer_stage stage;
    writer out = writer_open(&stage, job.out + chunk.begin, true);
    running before = running_of(total);
    uint64_t i = chunk.begin;
    for (; i + PER_LINE <= chunk.end; i += PER_LINE) {
        lookahead_step(&ahead);
        char *to = way == THROUGH_WRITER ? out.next : (char *)(job.out + i);
        scan_line(job.in + i, to, &before, job.kind, way == TO_MEMORY);
        if (way == THROUGH_WRITER)
            writer_advance(&out, CACHE_LINE);
    }
    if (way == THROUGH_WRITER)
        writer_close(&out);
    else if (way == TO_MEMORY)
        streams_complete();
    return scan_serial(job.in, job.out, (span){i, chunk.end}, running_total(before), job.kind);
}

SIMD_INLINE carry scan_by_route(scan_job job, span chunk, carry total, lookahead ahead) {
    if (!job.streaming)
        return scan_chunk(job, chunk, total, ahead, TO_CACHE);
    if (LANES > 1 && (uintptr_t)(job.out + chunk.begin) % CACHE_LINE == 0)
        return scan_chunk(job, chunk, total, ahead, TO_MEMORY);
    return scan_chunk(job, chunk, total, ahead, THROUGH_WRITER);
}

/* Each kind and route is passed on as a constant, and so gets a loop with no tests inside. */
SIMD static summary finish(const void *context, span chunk, summary before, lookahead ahead) {
    const scan_job *job = context;
    scan_job inclusive = {job->in, job->out, RUNGS_INCLUSIVE, job->streaming};
    scan_job exclusive = {job->in, job->out, RUNGS_EXCLUSIVE, job->streaming};
    return summary_of(job->kind == RUNGS_INCLUSIVE
                          ? scan_by_route(inclusive, chunk, carry_of(before), ahead)
                          : scan_by_route(exclusive, chunk, carry_of(before), ahead));
}

const pipeline_stages SIMD_NAME(TYPED(scan_stages)) = {summarise, join, finish,
                                                       .rounds = ELEM_IS_FLOAT};
