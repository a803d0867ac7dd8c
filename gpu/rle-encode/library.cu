#include "gpu/passes/pipeline.cuh"
#include "gpu/rle-encode/encode_pass.cuh"
#include "gpu/runtime/library.cuh"
#include "suites/rle/elements.h"

namespace {

struct Layout {
    LongRuns long_runs;
    pipeline::Mailboxes mail;

    Layout(Scratch &scratch, uint64_t n) : long_runs(scratch, n), mail(scratch) {}
};

} // namespace

rungs_status TYPED(rungs_cuda_rle_encode)(const elem *in, uint64_t n, elem *values,
                                          uint32_t *lengths, uint64_t *runs, void *scratch,
                                          size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_arguments({{in, n}, {values, n}, {runs, 1}}, scratch,
                                               scratch_bytes, scratch_bytes_of<Layout>(n)))
        return refused;
    Scratch pieces(scratch);
    Layout layout(pieces, lengths ? n : 0); // with no lengths, no run is too long
    if (rungs_status failed = layout.long_runs.find(in, n, stream))
        return failed;
    using Shape =
        std::conditional_t<sizeof(elem) <= 2, pipeline::Shape<22, 4, 2>, pipeline::Shape<16, 6, 2>>;
    const EncodePass<elem, uint32_t> pass = {{in, n}, values, lengths, runs};
    // Few warps to a block spread a short input over more SMs.
    if (n * sizeof(elem) <= device_limits().sms * size_t{4} << 10)
        return pipeline::run<pipeline::Shape<4, 4, 2>>(pass, layout.mail, stream);
    if (n <= UINT32_MAX)
        return pipeline::run<Shape>(pass, layout.mail, stream);
    return pipeline::run<Shape>(
        EncodePass<elem, uint64_t>{{in, n}, values, lengths, runs, layout.long_runs.cuts()},
        layout.mail, stream);
}

#if ELEM_BITS == 8
size_t rungs_cuda_rle_encode_scratch(uint64_t n) {
    return scratch_bytes_of<Layout>(n);
}

rungs_status rungs_cuda_rle_encode(const uint8_t *in, uint64_t n, uint8_t *values,
                                   uint32_t *lengths, uint64_t *runs, void *scratch,
                                   size_t scratch_bytes, rungs_stream stream) {
    return rungs_cuda_rle_encode_u8(in, n, values, lengths, runs, scratch, scratch_bytes, stream);
}
#endif
