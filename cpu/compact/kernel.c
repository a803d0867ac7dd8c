/* Compaction in the chunk pipeline. A chunk's summary is the number of elements that it keeps. */
#include "cpu/compact/kernel.h"

#include "cpu/compact/lanes.h"
#include "cpu/simd/writer.h"

enum { PER_LINE = CACHE_LINE / sizeof(elem) };

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes) {
    (void)notes;
    const compact_job *job = context;
    return (summary){.total = count_vectors(job->in, chunk)};
}

static summary join(summary before, summary chunk) {
    return (summary){.total = before.total + chunk.total};
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead ahead) {
    (void)notes;
    const compact_job *job = context;
    const elem *in = job->in;
    writer_stage stage;
    writer out = writer_open(&stage, job->out + before.total, job->streaming);
    uint64_t i = chunk.begin;
    for (; i + PER_LINE <= chunk.end; i += PER_LINE) {
        lookahead_step(&ahead);
        size_t kept = 0;
        for (size_t lane = 0; lane < PER_LINE; lane += LANES)
            kept += pack_lanes(in + i + lane, out.next + kept * sizeof(elem));
        writer_advance(&out, kept * sizeof(elem));
    }
    for (; i < chunk.end; i++)
        if (is_kept(in[i]))
            writer_append(&out, in + i, sizeof(elem));
    return (summary){.total = (uint64_t)((elem *)writer_close(&out) - job->out)};
}

const pipeline_stages SIMD_NAME(TYPED(compact_stages)) = {summarise, join, finish, .rounds = false};
