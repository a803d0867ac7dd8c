/* Between the library's segmented functions and their stages for each instruction set. The chunks
 * of the pipeline are stretches of the path (suites/segments/path.h). */
#ifndef RUNGS_CPU_SEGMENTS_JOB_H
#define RUNGS_CPU_SEGMENTS_JOB_H

#include <stdatomic.h>

#include "cpu/runtime/arguments.h"
#include "cpu/scan/stages.h"
#include "rungs.h"
#include "suites/segments/path.h"

typedef struct segments_job {
    const elem *in;
    elem *out;
    uint64_t n;
    rungs_segments segments;
    rungs_scan_kind kind;
    bool streaming;
    atomic_bool *damaged;
} segments_job;

ISA_DECLARE(pipeline_stages, TYPED(segmented_reduce_stages));
ISA_DECLARE(pipeline_stages, TYPED(segmented_scan_stages));

/* A summary has the total of the segment that is still open, and whether any has ended. */
static inline summary summary_of_stretch(stretch part, carry open) {
    summary packed = summary_of(open);
    packed.last = part.to.segment > part.from.segment;
    return packed;
}

static inline summary join_stretches(summary before, summary chunk) {
    return chunk.last ? chunk : summary_of(combine_carries(carry_of(before), carry_of(chunk)));
}

static inline rungs_status check_job(const segments_job *job, uint64_t outputs, int threads) {
    if (!has_path(job->segments, job->n) || !is_array(job->in, job->n, sizeof(elem)) ||
        !is_array(job->out, outputs, sizeof(elem)) || threads < 0 ||
        overlap(job->out, outputs * sizeof(elem), job->segments.offsets,
                (job->segments.count + 1) * job->segments.size))
        return RUNGS_BAD_ARGUMENT;
    return spans_the_elements(job->segments, job->n) ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
}

/* A plain loop is done with so little before the kernels' code would have been fetched. */
static inline bool is_tiny(const segments_job *job) {
    return path_length(job->segments, job->n, END_STEPS) < 2048;
}

/* For that loop: moves on to segment s from the one before, unless the offsets are bad. */
static inline bool advance(const segments_job *job, uint64_t s, span *segment) {
    *segment = (span){segment->end, segment_start(job->segments, s + 1)};
    return segment->begin <= segment->end && segment->end <= job->n;
}

static inline rungs_status run_along_path(const pipeline_stages *stages, segments_job job,
                                          uint64_t outputs, int threads) {
    atomic_bool damaged = false;
    job.damaged = &damaged;
    /* In place, the lines to be written are in the cache already. */
    job.streaming = outputs * sizeof(elem) >= STREAMING_BYTES && job.in != job.out;
    pipeline plan = {stages,       &job,
                     job.in,       path_length(job.segments, job.n, END_STEPS),
                     sizeof(elem), summary_of(widen(identity()))};
    pipeline_run(&plan, threads);
    return damaged ? RUNGS_DAMAGED_INPUT : RUNGS_OK;
}

#endif
