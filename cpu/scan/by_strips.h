/* The scan's stages for an operator with no vector form. A chunk's notes are the totals of its
 * strips, so `finish` can scan them side by side. Each stage combines once for each element. */
#ifndef RUNGS_CPU_SCAN_BY_STRIPS_H
#define RUNGS_CPU_SCAN_BY_STRIPS_H

#include "cpu/scan/stages.h"
#include "cpu/scan/strips.h"
#include "cpu/simd/writer.h"

_Static_assert(sizeof(carry[STRIPS]) <= sizeof(chunk_notes), "an element has at most 16 bytes");

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)ahead;
    const scan_job *job = context;
    carry totals[STRIPS], total = reduce_strips(job->in, chunk, totals);
    memcpy(notes, totals, sizeof totals);
    return summary_of(total);
}

SIMD_INLINE carry scan_chunk(scan_job job, span chunk, carry before, const chunk_notes *notes,
                             lookahead ahead) {
    if (!notes)
        return scan_serial(job.in, job.out, chunk, before, job.kind);
    uint64_t length = strip_length(chunk);
    carry totals[STRIPS], running[STRIPS];
    writer_stage stages[STRIPS];
    writer out[STRIPS];
    memcpy(totals, notes, sizeof totals);
    FOR_EACH_STRIP(strip) {
        running[strip] = before;
        before = combine_carries(before, totals[strip]);
        out[strip] =
            writer_open(&stages[strip], job.out + chunk.begin + strip * length, job.streaming);
    }
    for (uint64_t row = chunk.begin; row < chunk.begin + length; row += ROW) {
        lookahead_lines(&ahead, STRIPS * ROW_LINES);
        for (size_t i = 0; i < ROW; i++) {
            FOR_EACH_STRIP(strip) {
                carry earlier = running[strip];
                running[strip] = combine_carries(earlier, widen(job.in[row + strip * length + i]));
                ((elem *)out[strip].next)[i] =
                    narrow(job.kind == RUNGS_EXCLUSIVE ? earlier : running[strip]);
            }
        }
        FOR_EACH_STRIP(strip)
            writer_advance(&out[strip], ROW * sizeof(elem));
    }
    FOR_EACH_STRIP(strip)
        writer_close(&out[strip]);
    return scan_serial(job.in, job.out, after_strips(chunk), before, job.kind);
}

#endif
