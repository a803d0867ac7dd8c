// Makes a whole reduction out of a kernel that shrinks an array by some factor, by running it until
// one element is left. `Level` has factor(block) and launch().
#pragma once

#include "gpu/device/operator.cuh"
#include "rungs_plugin.h"

namespace {

template <class Level>
struct Levels {
    static size_t scratch_bytes(const rungs_call *call) {
        const int factor = Level::factor(rungs_knob_value(call, "block"));
        Scratch measure;
        for (uint64_t n = call->reduce.n; (n = ceil_div(n, factor)) > 1;)
            measure.take<elem>(n);
        return measure.bytes();
    }

    static rungs_status run(const rungs_call *call) {
        const int block = rungs_knob_value(call, "block");
        const elem *from = static_cast<const elem *>(call->reduce.in);
        Scratch scratch(call->scratch);
        uint64_t n = call->reduce.n;
        do {
            uint64_t fewer = max_u64(1, ceil_div(n, Level::factor(block)));
            elem *to =
                fewer > 1 ? scratch.take<elem>(fewer) : static_cast<elem *>(call->reduce.out);
            Level::launch(from, n, to, fewer, block, call->stream);
            from = to;
            n = fewer;
        } while (n > 1);
        if (call->reduce.n == 0)
            write_empty_sum(call->reduce.out, call->stream);
        return launch_status();
    }
};

__device__ elem element_or_identity(const elem *in, uint64_t n, uint64_t i) {
    return i < n ? in[i] : identity();
}

} // namespace
