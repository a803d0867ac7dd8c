// Blelloch's scan. The up-sweep builds a tree of totals in place; the down-sweep hands each node
// the prefix of everything to its left. Each level launches only the threads that have work.
//
// Work O(n), depth O(log n). It takes 2 log n launches, and the strided accesses use little of
// each memory sector that they fetch.
#include "gpu/device/operator.cuh"
#include "rungs_plugin.h"

namespace {

// A node keeps its value at the last index of its span. The array's end cuts the last span short,
// so no padding to a power of two is needed.
struct Children {
    uint64_t left, right;
    __device__ Children(uint64_t span, uint64_t n)
        : left((2 * thread_index() + 1) * span - 1), right(min_u64(left + span, n - 1)) {}
};

__global__ void sweep_up(elem *tree, uint64_t n, uint64_t span) {
    Children at(span, n);
    if (at.left < at.right)
        tree[at.right] = combine(tree[at.left], tree[at.right]);
}

__global__ void clear_root(elem *tree, uint64_t n) {
    tree[n - 1] = identity();
}

__global__ void sweep_down(elem *tree, uint64_t n, uint64_t span) {
    Children at(span, n);
    if (at.left < at.right) {
        elem before = tree[at.right], left_total = tree[at.left];
        tree[at.left] = before;
        tree[at.right] = combine(before, left_total);
    }
}

__global__ void include_own(const elem *in, elem *out, uint64_t n) {
    uint64_t i = thread_index();
    if (i < n)
        out[i] = combine(out[i], in[i]);
}

rungs_status run(const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->scan.in);
    elem *tree = static_cast<elem *>(call->scan.out);
    const uint64_t n = call->scan.n;
    const int block = rungs_knob_value(call, "block");
    auto blocks_at = [&](uint64_t span) { return blocks_for(ceil_div(n - span, 2 * span), block); };
    if (n == 0)
        return RUNGS_OK;

    cudaMemcpyAsync(tree, in, n * sizeof(elem), cudaMemcpyDeviceToDevice, call->stream);
    uint64_t span = 1;
    for (; span < n; span *= 2)
        sweep_up<<<blocks_at(span), block, 0, call->stream>>>(tree, n, span);
    clear_root<<<1, 1, 0, call->stream>>>(tree, n);
    for (span /= 2; span > 0; span /= 2)
        sweep_down<<<blocks_at(span), block, 0, call->stream>>>(tree, n, span);
    if (call->scan.kind == RUNGS_INCLUSIVE)
        include_own<<<blocks_for(n, block), block, 0, call->stream>>>(in, tree, n);
    else
        write_empty_sum(tree, call->stream);
    return launch_status();
}

} // namespace

extern OFFERED const rungs_rung TYPED(work_efficient_scan) = {
    .problem = "scan",
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "Sweep totals up a tree, then prefixes back down it (Blelloch).",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(TYPED(work_efficient_scan))
