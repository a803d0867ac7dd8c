/* Segmented scan in the chunk pipeline. Summarising totals only the segment that is open at the end
 * of a stretch, which is all that later stretches need. */
#include "cpu/segments/walk.h"

/* Elements of one segment, as many at a time as the writer has room for. */
SIMD_INLINE carry scan_part(const segments_job *job, span part, bool is_start, carry total,
                            writer *out, lookahead *ahead) {
    const rungs_scan_kind kind = job->kind;
    for (size_t count; (count = min_u64(part.end - part.begin, WRITER_ROOM / sizeof(elem))) > 0;
         part.begin += count, is_start = false) {
        const elem *from = job->in + part.begin;
        elem *to = (elem *)out->next;
        size_t i = 0;
        lookahead_lines(ahead, count * sizeof(elem) / CACHE_LINE);
#if OPERATOR_HAS_LANES
        running before = running_of(total);
        for (; i + LANES <= count; i += LANES)
            lanes_store(to + i, scan_vector(lanes_load(from + i), &before, kind));
        total = running_total(before);
#endif
        total = scan_serial(from, to, (span){i, count}, total, kind);
        set_first_result(to, is_start, kind);
        writer_advance(out, count * sizeof(elem));
    }
    return total;
}

/* Given the total of the segment that is open at the start, returns that at the end. */
SIMD static carry scan_stretch(const segments_job *job, stretch left, carry open, lookahead ahead) {
    writer_stage stage;
    writer out = writer_open(&stage, job->out + left.from.element, job->streaming);
    bool writes = left.from.element < left.to.element;
    for (span first; left.from.segment < left.to.segment && first_segment(job, left, &first);
         open = widen(identity())) {
#if OPERATOR_HAS_LANES
        if (starts_a_batch(left, first)) {
            batch own;
            scan_batch(job, &left, &own, &ahead);
            elem *totals = totals_in(&own);
            size_t restarts = job->kind == RUNGS_EXCLUSIVE ? own.segments : 0;
#pragma GCC unroll 4
            for (size_t s = 0; s < restarts; s++)
                totals[own.ends[s]] = of_nothing();
            writer_copy(&out, totals + (job->kind == RUNGS_INCLUSIVE), own.elements * sizeof(elem));
            continue;
        }
#endif
        scan_part(job, (span){left.from.element, first.end}, first.begin == left.from.element, open,
                  &out, &ahead);
        left.from = (path_point){first.end, left.from.segment + 1};
    }
    open = scan_part(job, (span){left.from.element, left.to.element},
                     segment_start(job->segments, left.from.segment) == left.from.element, open,
                     &out, &ahead);
    if (writes)
        writer_close(&out);
    return open;
}

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)ahead;
    const segments_job *job = context;
    stretch part = stretch_of(job, chunk);
    memcpy(notes, &part, sizeof part);
    span tail = {start_of_tail(job->segments, part), part.to.element};
    return summary_of_stretch(part, total_of(job->in, tail, NULL));
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *next_chunk) {
    const segments_job *job = context;
    stretch part;
    if (notes)
        memcpy(&part, notes, sizeof part);
    else
        part = stretch_of(job, chunk);
    lookahead ahead = lookahead_for(job, (span){part.from.element, part.to.element});
    /* Inside one segment, summarising has fetched the whole stretch. The next is likely to be the
     * same, with its elements as far behind its steps. */
    if (notes && part.from.segment == part.to.segment && next_chunk->next) {
        size_t behind = (chunk.begin - part.from.element) * sizeof(elem);
        ahead = (lookahead){next_chunk->next - behind, next_chunk->end - behind};
    }
    return summary_of(scan_stretch(job, part, carry_of(before), ahead));
}

const pipeline_stages SIMD_NAME(TYPED(segmented_scan_stages)) = {summarise, join_stretches, finish,
                                                                 .rounds = OPERATOR_ROUNDS};
