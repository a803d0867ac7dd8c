#include "cpu/scan/serial.h"
#include "cpu/segments/job.h"

static rungs_status scan_tiny(const segments_job *job) {
    span segment = {0, 0};
    for (uint64_t s = 0; s < job->segments.count; s++) {
        if (!advance(job, s, &segment))
            return RUNGS_DAMAGED_INPUT;
        scan_serial(job->in, job->out, segment, widen(identity()), job->kind);
        if (segment.begin < segment.end)
            set_first_result(job->out + segment.begin, 1, job->kind);
    }
    return RUNGS_OK;
}

rungs_status TYPED(rungs_segmented_scan)(const elem *in, elem *out, uint64_t n,
                                         rungs_segments segments, rungs_scan_kind kind,
                                         int threads) {
    if ((kind != RUNGS_INCLUSIVE && kind != RUNGS_EXCLUSIVE) ||
        (in != out && overlap(in, n * sizeof(elem), out, n * sizeof(elem))))
        return RUNGS_BAD_ARGUMENT;
    const segments_job job = {in, out, n, segments, kind};
    rungs_status refused = check_job(&job, n, threads);
    if (refused)
        return refused;
    return is_tiny(&job) ? scan_tiny(&job)
                         : run_along_path(ISA_BEST(TYPED(segmented_scan_stages)), job, n, threads);
}
