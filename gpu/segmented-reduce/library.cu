#include "gpu/segments/one_launch.cuh"

rungs_status TYPED(rungs_cuda_segmented_reduce)(const elem *in, elem *out, uint64_t n,
                                                rungs_segments segments, uint32_t *status,
                                                void *scratch, size_t scratch_bytes,
                                                rungs_stream stream) {
    const SegmentsJob job = {in, out, n, segments, RUNGS_INCLUSIVE, status};
    if (rungs_status refused = check_job(job, segments.count, scratch, scratch_bytes,
                                         rungs_cuda_segmented_reduce_scratch(n)))
        return refused;
    Scratch pieces(scratch);
    return run_in_one_launch<false>(job, Posts(pieces), stream);
}
