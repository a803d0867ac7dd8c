#include "gpu/passes/pipeline.cuh"
#include "gpu/reduce-by-key/mail.cuh"
#include "gpu/reduce-by-key/runs_pass.cuh"
#include "gpu/runtime/library.cuh"
#include "rungs_cuda.h"

namespace {

template <class Key>
rungs_status reduce_runs(rungs_keys keys, const elem *in, elem *out, uint64_t n, uint64_t *runs,
                         void *scratch, cudaStream_t stream) {
    using P = RunsPass<Key>;
    const P pass = {
        {in, n}, static_cast<const Key *>(keys.in), static_cast<Key *>(keys.out), out, runs};
    Scratch pieces(scratch);
    constexpr int LAG = 2;
    constexpr size_t warp_bytes = Tiling<P>{WARP, P::ROWS}.shared_bytes(LAG + 2);
    constexpr int warps = std::min<size_t>(16, pipeline::LARGEST_TILES_BYTES / warp_bytes);
    return pipeline::run<pipeline::Shape<warps, P::ROWS, LAG>>(pass, RunsMail(pieces), stream);
}

} // namespace

rungs_status TYPED(rungs_cuda_reduce_by_key)(rungs_keys keys, const elem *in, elem *out, uint64_t n,
                                             uint64_t *runs, void *scratch, size_t scratch_bytes,
                                             rungs_stream stream) {
    if (keys.size != 4 && keys.size != 8)
        return RUNGS_BAD_ARGUMENT;
    if (rungs_status refused =
            check_arguments({{keys.in, n}, {keys.out, n}, {in, n}, {out, n}, {runs, 1}}, scratch,
                            scratch_bytes, rungs_cuda_reduce_by_key_scratch(n)))
        return refused;
    return keys.size == 4 ? reduce_runs<uint32_t>(keys, in, out, n, runs, scratch, stream)
                          : reduce_runs<uint64_t>(keys, in, out, n, runs, scratch, stream);
}
