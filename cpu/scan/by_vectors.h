/* The scan's stages for an operator that has a vector form. An output that does not start on a
 * cache line is realigned by a writer. */
#ifndef RUNGS_CPU_SCAN_BY_VECTORS_H
#define RUNGS_CPU_SCAN_BY_VECTORS_H

#include "cpu/scan/stages.h"
#include "cpu/scan/vectors.h"
#include "cpu/simd/writer.h"

typedef enum route { TO_CACHE, TO_MEMORY, THROUGH_WRITER } route;

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)notes, (void)ahead;
    const scan_job *job = context;
    return summary_of(reduce_vectors(job->in, chunk, NULL));
}

SIMD_INLINE carry scan_rows(scan_job job, span chunk, carry total, lookahead ahead, route way) {
    writer_stage stage;
    writer out = writer_open(&stage, job.out + chunk.begin, true);
    running before = running_of(total);
    uint64_t i = chunk.begin;
    for (; i + VECTOR_ROW <= chunk.end; i += VECTOR_ROW) {
        lanes row[ROW_VECTORS];
        load_row(row, job.in + i, &ahead);
        scan_row(row, &before, job.kind);
        char *to = way == THROUGH_WRITER ? out.next : (char *)(job.out + i);
        if (way == TO_CACHE)
            prefetch_output(to, sizeof row);
        for (size_t v = 0; v < ROW_VECTORS; v++)
            vector_put(to + v * sizeof(lanes), row[v], way == TO_MEMORY);
        if (way == THROUGH_WRITER)
            writer_advance(&out, sizeof row);
    }
    if (way == THROUGH_WRITER)
        writer_close(&out);
    else if (way == TO_MEMORY)
        streams_complete();
    for (; i + LANES <= chunk.end; i += LANES)
        lanes_store(job.out + i, scan_vector(lanes_load(job.in + i), &before, job.kind));
    return scan_serial(job.in, job.out, (span){i, chunk.end}, running_total(before), job.kind);
}

/* Each route is passed on as a constant, and so gets a loop with no tests inside. */
SIMD_INLINE carry scan_chunk(scan_job job, span chunk, carry total, const chunk_notes *notes,
                             lookahead ahead) {
    (void)notes;
    if (!job.streaming)
        return scan_rows(job, chunk, total, ahead, TO_CACHE);
    if ((uintptr_t)(job.out + chunk.begin) % CACHE_LINE == 0)
        return scan_rows(job, chunk, total, ahead, TO_MEMORY);
    return scan_rows(job, chunk, total, ahead, THROUGH_WRITER);
}

#endif
