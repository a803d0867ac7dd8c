/* The scan's stages for an operator that has a vector form. An output that does not start on a
 * cache line is realigned by a writer. */
#ifndef RUNGS_CPU_SCAN_BY_VECTORS_H
#define RUNGS_CPU_SCAN_BY_VECTORS_H

#include "cpu/scan/kernel.h"
#include "cpu/scan/vectors.h"
#include "cpu/simd/writer.h"

enum { PER_LINE = CACHE_LINE / sizeof(elem) };

typedef enum route { TO_CACHE, TO_MEMORY, THROUGH_WRITER } route;

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes) {
    (void)notes;
    const scan_job *job = context;
    return summary_of(reduce_vectors(job->in, chunk));
}

SIMD_INLINE void scan_line(const elem *in, char *to, running *before, rungs_scan_kind kind,
                           bool streaming) {
    for (size_t i = 0; i < PER_LINE; i += LANES, to += sizeof(lanes)) {
        lanes result = scan_vector(lanes_load(in + i), before, kind);
        vector_put(to, result, streaming);
    }
}

SIMD_INLINE carry scan_lines(scan_job job, span chunk, carry total, lookahead ahead, route way) {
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

/* Each route is passed on as a constant, and so gets a loop with no tests inside. */
SIMD_INLINE carry scan_chunk(scan_job job, span chunk, carry total, const chunk_notes *notes,
                             lookahead ahead) {
    (void)notes;
    if (!job.streaming)
        return scan_lines(job, chunk, total, ahead, TO_CACHE);
    if ((uintptr_t)(job.out + chunk.begin) % CACHE_LINE == 0)
        return scan_lines(job, chunk, total, ahead, TO_MEMORY);
    return scan_lines(job, chunk, total, ahead, THROUGH_WRITER);
}

#endif
