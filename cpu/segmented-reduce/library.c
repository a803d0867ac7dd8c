#include "cpu/segments/job.h"

rungs_status TYPED(rungs_segmented_reduce)(const elem *in, elem *out, uint64_t n,
                                           rungs_segments segments, int threads) {
    if (overlap(in, n * sizeof(elem), out, segments.count * sizeof(elem)))
        return RUNGS_BAD_ARGUMENT;
    return run_along_path(ISA_BEST(TYPED(segmented_reduce_stages)),
                          (segments_job){in, out, n, segments}, segments.count, threads);
}
