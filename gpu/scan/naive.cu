// Hillis and Steele's scan. In each step, every element takes in the one `distance` places back,
// and the distance doubles.
//
// Work O(n log n), depth O(log n). Every step reads and writes the whole array in global memory,
// so it moves log n times the bytes that a scan needs.
#include "gpu/device/operator.cuh"
#include "rungs_plugin.h"

namespace {

__global__ void take_in(const elem *from, elem *to, uint64_t n, uint64_t distance) {
    uint64_t i = thread_index();
    if (i < n)
        to[i] = i >= distance ? combine(from[i - distance], from[i]) : from[i];
}

// An exclusive scan is the inclusive one, moved one place to the right.
__global__ void shift_right(const elem *from, elem *to, uint64_t n) {
    uint64_t i = thread_index();
    if (i < n)
        to[i] = i > 0 ? from[i - 1] : of_nothing();
}

size_t scratch_bytes(const rungs_call *call) {
    return Scratch::bytes_for<elem>(call->scan.n);
}

rungs_status run(const rungs_call *call) {
    const uint64_t n = call->scan.n;
    const int block = rungs_knob_value(call, "block");
    const bool exclusive = call->scan.kind == RUNGS_EXCLUSIVE;
    int steps = 1;
    while (uint64_t{1} << steps < n)
        steps++;

    // A step cannot work in place, so two buffers alternate, starting so as to end in `out`.
    const elem *from = static_cast<const elem *>(call->scan.in);
    elem *to = static_cast<elem *>(call->scan.out), *spare = Scratch(call->scratch).take<elem>(n);
    if ((steps + exclusive) % 2 == 0)
        std::swap(to, spare);
    for (int step = 0; step < steps; step++) {
        take_in<<<blocks_for(n, block), block, 0, call->stream>>>(from, to, n, uint64_t{1} << step);
        from = to;
        std::swap(to, spare);
    }
    if (exclusive)
        shift_right<<<blocks_for(n, block), block, 0, call->stream>>>(from, to, n);
    return launch_status();
}

} // namespace

extern OFFERED const rungs_rung TYPED(naive_scan) = {
    .problem = "scan",
    .name = "gpu/naive",
    .variant = RUNGS_VARIANT,
    .idea = "Every element takes in the one 1, 2, 4, ... places back (Hillis and Steele).",
    .work = "O(n log n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(TYPED(naive_scan))
