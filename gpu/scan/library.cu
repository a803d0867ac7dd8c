#include "gpu/passes/pipeline.cuh"
#include "gpu/runtime/library.cuh"
#include "gpu/scan/scan_pass.cuh"

rungs_status TYPED(rungs_cuda_scan)(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
                                    void *scratch, size_t scratch_bytes, rungs_stream stream) {
    if (kind != RUNGS_INCLUSIVE && kind != RUNGS_EXCLUSIVE)
        return RUNGS_BAD_ARGUMENT;
    if (rungs_status refused = check_arguments({{in, n}, {out, n}}, scratch, scratch_bytes,
                                               rungs_cuda_scan_scratch(n)))
        return refused;
    Scratch pieces(scratch);
    using Shape = std::conditional_t<sizeof(Vector<elem>) == 16, pipeline::Shape<16, 5, 3>,
                                     pipeline::Shape<14, 2, 3>>;
    return pipeline::run<Shape>(ScanPass{{in, n}, out, kind}, pipeline::Mailboxes(pieces), stream);
}
