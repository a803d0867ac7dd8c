// A walk along the path reads the offsets once, but the elements of a long segment twice. So a long
// input goes through the pipeline instead, unless its segments are short.
#include "gpu/passes/pipeline.cuh"
#include "gpu/segmented-scan/heads.cuh"
#include "gpu/segmented-scan/heads_pass.cuh"
#include "gpu/segments/one_launch.cuh"

namespace {

constexpr int SHORT_MEAN = 16;

rungs_status scan_by_heads(const SegmentsJob &job, const ScanScratch &scratch,
                           cudaStream_t stream) {
    using Shape = std::conditional_t<sizeof(Vector<elem>) == 16, pipeline::Shape<16, 5, 3>,
                                     pipeline::Shape<16, 1, 3>>;
    const Launch every_sm = {static_cast<unsigned>(device_limits().sms), MARKING_THREADS, 0,
                             stream};
    Open *const totals = static_cast<Open *>(scratch.posts.start);
    rungs_status status = RUNGS_OK;
    for (uint64_t round = 0, first = 0; first < job.n && !status;
         round++, first += scratch.round_items) {
        const uint64_t end = min_u64(first + scratch.round_items, job.n);
        const Marking marking = {job.segments, job.n, first, end, scratch.bits, job.status};
        const HeadsPass pass = {
            {job.in + first, end - first},        scratch.bits,  job.out + first, job.kind,
            round ? totals + round - 1 : nullptr, totals + round};
        status = status_of(launch_together(mark_heads, every_sm, marking));
        status = status ? status : pipeline::run<Shape>(pass, scratch.mail, stream);
    }
    return status;
}

} // namespace

rungs_status TYPED(rungs_cuda_segmented_scan)(const elem *in, elem *out, uint64_t n,
                                              rungs_segments segments, rungs_scan_kind kind,
                                              uint32_t *status, void *scratch, size_t scratch_bytes,
                                              rungs_stream stream) {
    if (kind != RUNGS_INCLUSIVE && kind != RUNGS_EXCLUSIVE)
        return RUNGS_BAD_ARGUMENT;
    const SegmentsJob job = {in, out, n, segments, kind, status};
    if (rungs_status refused = check_job(job, n, scratch, scratch_bytes,
                                         rungs_cuda_segmented_scan_scratch(n, sizeof(elem))))
        return refused;
    Scratch pieces(scratch);
    const ScanScratch layout(pieces, items_in_a_round(n, sizeof(elem)));
    return layout.round_items && n / SHORT_MEAN > segments.count
               ? scan_by_heads(job, layout, stream)
               : run_in_one_launch<true>(job, layout.posts, stream);
}
