#include "cpu/segments/job.h"

rungs_status TYPED(rungs_segmented_scan)(const elem *in, elem *out, uint64_t n,
                                         rungs_segments segments, rungs_scan_kind kind,
                                         int threads) {
    if ((kind != RUNGS_INCLUSIVE && kind != RUNGS_EXCLUSIVE) ||
        (in != out && overlap(in, n * sizeof(elem), out, n * sizeof(elem))))
        return RUNGS_BAD_ARGUMENT;
    return run_along_path(ISA_BEST(TYPED(segmented_scan_stages)),
                          (segments_job){in, out, n, segments, kind}, n, threads);
}
