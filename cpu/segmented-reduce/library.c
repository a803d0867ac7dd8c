#include "cpu/scan/serial.h"
#include "cpu/segments/job.h"

static rungs_status reduce_tiny(const segments_job *job) {
    span segment = {0, 0};
    for (uint64_t s = 0; s < job->segments.count; s++) {
        if (!advance(job, s, &segment))
            return RUNGS_DAMAGED_INPUT;
        job->out[s] =
            segment.begin < segment.end ? narrow(reduce_serial(job->in, segment)) : of_nothing();
    }
    return RUNGS_OK;
}

rungs_status TYPED(rungs_segmented_reduce)(const elem *in, elem *out, uint64_t n,
                                           rungs_segments segments, int threads) {
    if (overlap(in, n * sizeof(elem), out, segments.count * sizeof(elem)))
        return RUNGS_BAD_ARGUMENT;
    const segments_job job = {in, out, n, segments};
    rungs_status refused = check_job(&job, segments.count, threads);
    if (refused)
        return refused;
    return is_tiny(&job) ? reduce_tiny(&job)
                         : run_along_path(ISA_BEST(TYPED(segmented_reduce_stages)), job,
                                          segments.count, threads);
}
