/* Compaction in the chunk pipeline. A chunk's summary is the number of elements that it keeps. */
#include "cpu/compact/kernel.h"

#include "cpu/compact/lanes.h"
#include "cpu/simd/writer.h"

enum { STEP_LINES = 4, STEP = STEP_LINES * CACHE_LINE / sizeof(elem) };

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)notes;
    const compact_job *job = context;
    uint64_t kept = 0;
    for (; chunk.begin + STEP <= chunk.end; chunk.begin += STEP) {
        lookahead_lines(&ahead, STEP_LINES / 2);
        for (size_t lane = 0; lane < STEP; lane += LANES)
            kept += count_lanes(job->in + chunk.begin + lane);
    }
    return (summary){.total = kept + count_vectors(job->in, chunk)};
}

static summary join(summary before, summary chunk) {
    return (summary){.total = before.total + chunk.total};
}

/* Returns the end of the output. Each step fetches that many lines ahead. */
SIMD_INLINE elem *pack(const elem *in, span chunk, writer out, lookahead *later, size_t lines) {
    lookahead ahead = *later;
    uint64_t i = chunk.begin;
    for (; i + STEP <= chunk.end; i += STEP) {
        lookahead_lines(&ahead, lines);
        size_t kept = 0;
        for (size_t lane = 0; lane < STEP; lane += LANES)
            kept += pack_lanes(in + i + lane, out.next + kept * sizeof(elem));
        writer_advance(&out, kept * sizeof(elem));
    }
    for (; i + LANES <= chunk.end; i += LANES)
        writer_advance(&out, pack_lanes(in + i, out.next) * sizeof(elem));
    for (; i < chunk.end; i++) {
        memcpy(out.next, in + i, sizeof(elem));
        writer_advance(&out, is_kept(in[i]) * sizeof(elem));
    }
    *later = ahead;
    return writer_close(&out);
}

/* A lone worker's junk lands where nothing has been written yet. */
SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const compact_job *job = context;
    elem *to = job->out + before.total;
    writer_stage stage;
    elem *end = !notes && !job->streaming
                    ? pack(job->in, chunk, writer_direct(to), ahead, STEP_LINES)
                    : pack(job->in, chunk, writer_open(&stage, to, job->streaming), ahead,
                           notes ? STEP_LINES - 1 : STEP_LINES);
    return (summary){.total = (uint64_t)(end - job->out)};
}

const pipeline_stages SIMD_NAME(TYPED(compact_stages)) = {summarise, join, finish, .rounds = false};
