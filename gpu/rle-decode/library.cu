#include "gpu/passes/pipeline.cuh"
#include "gpu/rle-decode/expand.cuh"
#include "gpu/runtime/library.cuh"
#include "suites/rle/elements.h"

namespace {

struct Layout {
    DigestFor<elem> digest;
    pipeline::Mailboxes mail;

    Layout(Scratch &scratch, uint64_t runs) : digest(scratch, runs), mail(scratch) {}
};

// Longer spans share one search, but there must be enough of them to fill the card. Short runs of
// bytes make a span slow, and then there must be more, or the card would wait for the last ones.
int span_for(uint64_t capacity, uint64_t runs) {
    constexpr int WINDOW = expand::WINDOW<elem>;
    const DeviceLimits limits = device_limits();
    const bool is_slow = sizeof(elem) == 1 && runs > capacity / 16;
    const uint64_t spans = limits.sms * limits.threads_per_sm / WARP * (is_slow ? 2 : 1);
    const uint64_t most_windows = is_slow ? 2 : 4;
    return WINDOW *
           static_cast<int>(std::clamp<uint64_t>(capacity / WINDOW / spans, 1, most_windows));
}

} // namespace

size_t TYPED(rungs_cuda_rle_decode_scratch)(uint64_t runs) {
    return scratch_bytes_of<Layout>(runs);
}

rungs_status TYPED(rungs_cuda_rle_decode)(const elem *values, const uint32_t *lengths,
                                          uint64_t runs, elem *out, uint64_t capacity,
                                          uint64_t *length, uint32_t *status, void *scratch,
                                          size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_arguments(
            {{values, runs}, {lengths, runs}, {out, capacity}, {length, 1}, {status, 1}}, scratch,
            scratch_bytes, scratch_bytes_of<Layout>(runs)))
        return refused;
    if (runs > expand::MOST_RUNS)
        return RUNGS_BAD_ARGUMENT;
    Scratch pieces(scratch);
    Layout layout(pieces, runs);
    const DecodeVerdict verdict = {capacity, length, status};
    if (rungs_status failed = pipeline::run<pipeline::Shape<16, 6, 2>>(
            DigestPass<elem>{{lengths, runs}, verdict, layout.digest}, layout.mail, stream))
        return failed;

    const expand::Job<elem> job = {
        {values, lengths, runs, layout.digest, static_cast<uint32_t>(ceil_div(runs, GROUP))},
        out,
        verdict,
        span_for(capacity, runs)};
    // An unaligned output may reach into one more span.
    unsigned blocks = blocks_for(capacity + CACHE_LINE_BYTES / sizeof(elem) - 1,
                                 expand::THREADS / WARP * job.span);
    return status_of(launch(expand::kernel<elem>, {blocks, expand::THREADS, 0, stream}, job));
}

#if ELEM_BITS == 8
size_t rungs_cuda_rle_decode_scratch(uint64_t runs) {
    return rungs_cuda_rle_decode_scratch_u8(runs);
}

rungs_status rungs_cuda_rle_decode(const uint8_t *values, const uint32_t *lengths, uint64_t runs,
                                   uint8_t *out, uint64_t capacity, uint64_t *length,
                                   uint32_t *status, void *scratch, size_t scratch_bytes,
                                   rungs_stream stream) {
    return rungs_cuda_rle_decode_u8(values, lengths, runs, out, capacity, length, status, scratch,
                                    scratch_bytes, stream);
}
#endif
