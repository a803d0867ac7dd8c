#include "gpu/passes/pipeline.cuh"
#include "gpu/runtime/library.cuh"
#include "gpu/scan/scan_pass.cuh"

namespace {

// A short input's time goes on fetching instructions, so it has a kernel with as few as can be.
constexpr int SHORT_SCAN_ITEMS = sizeof(elem) <= 8 ? 4 : 2, SHORT_SCAN_THREADS = MAX_WARPS * WARP;

__global__ __launch_bounds__(SHORT_SCAN_THREADS) void scan_short(const elem *in, elem *out, int n,
                                                                 rungs_scan_kind kind) {
    const int first = threadIdx.x * SHORT_SCAN_ITEMS;
    elem items[SHORT_SCAN_ITEMS], own = identity();
#pragma unroll
    for (int k = 0; k < SHORT_SCAN_ITEMS; k++)
        items[k] = first + k < n ? in[first + k] : identity();
#pragma unroll
    for (elem item : items)
        own = combine(own, item);
    const Scanned<elem> in_warp = warp_scan<ElemOp>(own);
    elem before = combine(scan_across_warps<ElemOp>(in_warp.total).before, in_warp.before);
#pragma unroll
    for (int k = 0; k < SHORT_SCAN_ITEMS; k++) {
        const elem through = combine(before, items[k]);
        if (first + k < n)
            out[first + k] = kind == RUNGS_INCLUSIVE ? through : first + k ? before : of_nothing();
        before = through;
    }
}

} // namespace

rungs_status TYPED(rungs_cuda_scan)(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
                                    void *scratch, size_t scratch_bytes, rungs_stream stream) {
    if (kind != RUNGS_INCLUSIVE && kind != RUNGS_EXCLUSIVE)
        return RUNGS_BAD_ARGUMENT;
    if (rungs_status refused = check_arguments({{in, n}, {out, n}}, scratch, scratch_bytes,
                                               rungs_cuda_scan_scratch(n)))
        return refused;
    if (n <= SHORT_SCAN_THREADS * SHORT_SCAN_ITEMS) {
        const int threads = WARP * blocks_for(n, WARP * SHORT_SCAN_ITEMS);
        return status_of(
            launch(scan_short, {1, threads, 0, stream}, in, out, static_cast<int>(n), kind));
    }
    Scratch pieces(scratch);
    using Shape = std::conditional_t<sizeof(Vector<elem>) == 16, pipeline::Shape<16, 5, 3>,
                                     pipeline::Shape<14, 2, 3>>;
    return pipeline::run<Shape>(ScanPass{{in, n}, out, kind}, pipeline::Mailboxes(pieces), stream);
}
