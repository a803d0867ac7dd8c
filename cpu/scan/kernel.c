/* Scan in the chunk pipeline. A chunk's summary is its total.
 *
 * Chunks, vectors and strips are cut by index, never by address, so a float sum has the same bits
 * wherever its buffers lie. */
#include "cpu/scan/lanes.h"

#if OPERATOR_HAS_LANES
#include "cpu/scan/by_vectors.h"
#else
#include "cpu/scan/by_strips.h"
#endif

static summary join(summary before, summary chunk) {
    return summary_of(combine_carries(carry_of(before), carry_of(chunk)));
}

/* Each kind is passed on as a constant, and so gets loops of its own. */
SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const scan_job *job = context;
    scan_job inclusive = {job->in, job->out, RUNGS_INCLUSIVE, job->streaming};
    scan_job exclusive = {job->in, job->out, RUNGS_EXCLUSIVE, job->streaming};
    return summary_of(job->kind == RUNGS_INCLUSIVE
                          ? scan_chunk(inclusive, chunk, carry_of(before), notes, *ahead)
                          : scan_chunk(exclusive, chunk, carry_of(before), notes, *ahead));
}

const pipeline_stages SIMD_NAME(TYPED(scan_stages)) = {summarise, join, finish,
                                                       .rounds = OPERATOR_ROUNDS};
