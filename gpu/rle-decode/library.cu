#include "gpu/passes/pipeline.cuh"
#include "gpu/rle-decode/expand.cuh"
#include "gpu/runtime/library.cuh"

namespace {

// Writes only where each group of runs starts, a 128th of what a full scan would.
struct GroupStartsPass : LengthsPass {
    uint64_t *group_starts;

    __device__ void finish(const Slice<uint32_t> &slice, uint64_t before, uint64_t) const {
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            if (lane_index() == 0)
                group_starts[slice.first / expand::GROUP + row] = before;
            before += warp_reduce<Op>(wide_sum(slice.vector(row)));
        }
    }
};

struct Layout {
    uint64_t *group_starts;
    pipeline::Mailboxes mail;

    Layout(Scratch &scratch, uint64_t runs)
        : group_starts(scratch.take<uint64_t>(ceil_div(runs, expand::GROUP))), mail(scratch) {}
};

// Longer spans share one search, but only once there are enough of them to fill the card.
int span_for(uint64_t capacity) {
    const DeviceLimits limits = device_limits();
    uint64_t windows = capacity / expand::WINDOW / (limits.sms * limits.threads_per_sm / WARP);
    return expand::WINDOW * static_cast<int>(std::clamp<uint64_t>(windows, 1, 4));
}

} // namespace

size_t rungs_cuda_rle_decode_scratch(uint64_t runs) {
    return scratch_bytes_of<Layout>(runs);
}

rungs_status rungs_cuda_rle_decode(const uint8_t *values, const uint32_t *lengths, uint64_t runs,
                                   uint8_t *out, uint64_t capacity, uint64_t *length,
                                   uint32_t *status, void *scratch, size_t scratch_bytes,
                                   rungs_stream stream) {
    if (rungs_status refused = check_arguments(
            {{values, runs}, {lengths, runs}, {out, capacity}, {length, 1}, {status, 1}}, scratch,
            scratch_bytes, rungs_cuda_rle_decode_scratch(runs)))
        return refused;
    Scratch pieces(scratch);
    Layout layout(pieces, runs);
    const DecodeVerdict verdict = {capacity, length, status};
    if (rungs_status failed = pipeline::run<pipeline::Shape<16, 7, 2>>(
            GroupStartsPass{{{lengths, runs}, verdict}, layout.group_starts}, layout.mail, stream))
        return failed;

    const expand::Job job = {values,  lengths,           runs, layout.group_starts, out,
                             verdict, span_for(capacity)};
    // An unaligned output pushes up to 15 bytes into one more span.
    unsigned blocks = blocks_for(capacity + 15, expand::THREADS / WARP * job.span);
    return status_of(launch(expand::kernel, {blocks, expand::THREADS, 0, stream}, job));
}
