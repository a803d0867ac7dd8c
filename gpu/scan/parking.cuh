// The look-back rungs park their tiles in shared memory, where far more can wait than in registers.
// Each warp has a slice of the tile, made of rows with one Vector for each lane.
#pragma once

#include "gpu/device/vector.cuh"
#include "rungs_plugin.h"

// clang-format off
#define TILE_KNOBS                                                                                 \
    {RUNGS_KNOB_BLOCK(256),                                                                        \
     {"items", "4-byte words for each thread, as far as shared memory allows", "4,8,16,32,44", "44"}}
// clang-format on

// The tiles that those knobs ask for. A rung may keep `note_bytes` beside each Vector.
template <class T>
struct Tiles {
    int slice_size; // in elements
    Launch shape;

    Tiles(const rungs_call *call, uint64_t n, int note_bytes = 0) {
        constexpr int kept_for_totals = 1024, vector_bytes = sizeof(Vector<T>);
        const int block = rungs_knob_value(call, "block");
        const int bytes_per_row = block * (vector_bytes + note_bytes);
        const int asked = 4 * rungs_knob_value(call, "items") / vector_bytes;
        const int fitting = (device_limits().shared_bytes - kept_for_totals) / bytes_per_row;
        const int rows = std::max(1, std::min(asked, fitting));
        slice_size = rows * WARP * Vector<T>::SIZE;
        shape = {blocks_for(n, block / WARP * slice_size), block,
                 static_cast<size_t>(rows * bytes_per_row), call->stream};
    }
};

// A warp copies `size` elements from in[first] on, with padding for those past in[n - 1]. An
// aligned input goes 16 bytes at a time, and all of those copies are in flight together.
template <class T>
__device__ void park(T *slice, int size, const T *in, uint64_t first, uint64_t n, T padding) {
    const int present = first < n ? min_u64(n - first, size) : 0;
    const int bulk = is_vector_aligned(in) ? present / 16 * 16 : 0, bulk_bytes = bulk * sizeof(T);
    for (int at = 16 * lane_index(); at < bulk_bytes; at += ROW_BYTES)
        start_copy(reinterpret_cast<char *>(slice) + at,
                   reinterpret_cast<const char *>(in + first) + at);
    end_batch_of_copies();

    constexpr int TOGETHER = 4; // the rest goes through registers, a few loads at a time
#pragma unroll 1
    for (int i = bulk + lane_index(); i < size; i += TOGETHER * WARP) {
        T own[TOGETHER];
        for (int k = 0; k < TOGETHER; k++)
            own[k] = i + k * WARP < present ? in[first + i + k * WARP] : padding;
        for (int k = 0; k < TOGETHER; k++)
            if (i + k * WARP < size)
                slice[i + k * WARP] = own[k];
    }
    await_copies<0>();
}
