#include "gpu/compact/compact_pass.cuh"
#include "gpu/passes/pipeline.cuh"
#include "gpu/runtime/library.cuh"

rungs_status TYPED(rungs_cuda_compact)(const elem *in, elem *out, uint64_t n, uint64_t *kept,
                                       void *scratch, size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_arguments({{in, n}, {out, n}, {kept, 1}}, scratch,
                                               scratch_bytes, rungs_cuda_compact_scratch(n)))
        return refused;
    Scratch pieces(scratch);
    return pipeline::run<pipeline::Shape<16, 7, 2>>(CompactPass{{in, n}, out, kept},
                                                    pipeline::Mailboxes(pieces), stream);
}
