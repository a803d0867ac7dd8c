#include "gpu/passes/pipeline.cuh"
#include "gpu/rle-encode/encode_pass.cuh"
#include "gpu/runtime/library.cuh"

namespace {

struct Layout {
    LongRuns long_runs;
    pipeline::Mailboxes mail;

    Layout(Scratch &scratch, uint64_t n) : long_runs(scratch, n), mail(scratch) {}
};

} // namespace

size_t rungs_cuda_rle_encode_scratch(uint64_t n) {
    return scratch_bytes_of<Layout>(n);
}

rungs_status rungs_cuda_rle_encode(const uint8_t *in, uint64_t n, uint8_t *values,
                                   uint32_t *lengths, uint64_t *runs, void *scratch,
                                   size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused =
            check_arguments({{in, n}, {values, n}, {lengths, n}, {runs, 1}}, scratch, scratch_bytes,
                            rungs_cuda_rle_encode_scratch(n)))
        return refused;
    Scratch pieces(scratch);
    Layout layout(pieces, n);
    if (rungs_status failed = layout.long_runs.find(in, n, stream))
        return failed;
    using Shape = pipeline::Shape<22, 4, 2>;
    if (n <= UINT32_MAX)
        return pipeline::run<Shape>(EncodePass<uint32_t>{{in, n}, values, lengths, runs},
                                    layout.mail, stream);
    return pipeline::run<Shape>(
        EncodePass<uint64_t>{{in, n}, values, lengths, runs, layout.long_runs.cuts()}, layout.mail,
        stream);
}
