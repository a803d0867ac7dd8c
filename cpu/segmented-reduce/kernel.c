/* Segmented reduction in the chunk pipeline. A segment belongs to the stretch in which it ends.
 * Summarising writes all of a stretch's results, so that finishing has only to add what came before
 * to the first. */
#include "cpu/segments/walk.h"

/* Given the total of the segment that is open at the start, returns that at the end. */
SIMD static carry reduce_stretch(const segments_job *job, stretch left, carry open) {
    writer_stage stage;
    writer out = writer_open(&stage, job->out + left.from.segment, job->streaming);
    lookahead ahead = lookahead_for(job, (span){left.from.element, left.to.element});
    bool writes = left.from.segment < left.to.segment;
    for (span first; left.from.segment < left.to.segment && first_segment(job, left, &first);
         open = widen(identity())) {
#if OPERATOR_HAS_LANES
        if (starts_a_batch(left, first)) {
            batch own;
            elem results[BATCH + CACHE_LINE / sizeof(elem)];
            scan_batch(job, &left, &own, &ahead);
#pragma GCC unroll 4
            for (size_t s = 0; s < own.segments; s++)
                results[s] = totals_in(&own)[own.ends[s]];
            writer_copy(&out, results, own.segments * sizeof(elem));
            continue;
        }
#endif
        carry rest = total_of(job->in, (span){left.from.element, first.end}, &ahead);
        elem result = first.begin < first.end ? narrow(combine_carries(open, rest)) : of_nothing();
        writer_append(&out, &result, sizeof result);
        left.from = (path_point){first.end, left.from.segment + 1};
    }
    if (writes)
        writer_close(&out);
    return combine_carries(open,
                           total_of(job->in, (span){left.from.element, left.to.element}, &ahead));
}

SIMD static summary summarise(const void *job, span chunk, chunk_notes *notes, lookahead ahead) {
    (void)ahead;
    stretch part = stretch_of(job, chunk);
    memcpy(notes, &part, sizeof part);
    return summary_of_stretch(part, reduce_stretch(job, part, widen(identity())));
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    (void)ahead;
    const segments_job *job = context;
    if (!notes)
        return summary_of(reduce_stretch(job, stretch_of(job, chunk), carry_of(before)));
    stretch part;
    memcpy(&part, notes, sizeof part);
    elem *first = job->out + part.from.segment;
    if (part.from.segment < part.to.segment &&
        segment_start(job->segments, part.from.segment) < part.from.element)
        *first = narrow(combine_carries(carry_of(before), widen(*first)));
    return before; /* no one asks, where there are notes */
}

const pipeline_stages SIMD_NAME(TYPED(segmented_reduce_stages)) = {
    summarise, join_stretches, finish, .rounds = OPERATOR_ROUNDS};
