#include "gpu/mandelbrot/team.cuh"

namespace {

// A piece is 32 neighbouring pixels of one row.
__device__ void paint_piece(const rungs_mandelbrot_args &image, uint64_t piece, uint32_t across) {
    const uint32_t row = piece / across, column = piece % across * WARP + lane_index();
    if (column < image.side)
        *count_of(&image, row, column) =
            steps_to_escape(column_x(&image, column), row_y(&image, row), image.limit);
}

__global__ __launch_bounds__(1024) void paint(rungs_mandelbrot_args image, partition how,
                                              unsigned long long *claimed) {
    const uint32_t across = ceil_div(image.side, WARP);
    const uint64_t pieces = uint64_t{across} * image.side;
    if (how == PARTITION_DYNAMIC) {
        for (uint64_t piece; (piece = claim_for_warp(claimed)) < pieces;)
            paint_piece(image, piece, across);
        return;
    }
    const hand own = deal(how, pieces, thread_index() / WARP, thread_count() / WARP);
    for (uint64_t piece = own.first; piece < own.end; piece += own.stride)
        paint_piece(image, piece, across);
}

} // namespace

size_t team_scratch_bytes(const rungs_call *) {
    return Scratch::bytes_for<unsigned long long>(1);
}

unsigned long long *cleared_counter(const rungs_call *call) {
    auto *claimed = Scratch(call->scratch).take<unsigned long long>(1);
    cudaMemsetAsync(claimed, 0, sizeof *claimed, call->stream);
    return claimed;
}

rungs_status paint_with_team(const rungs_call *call, unsigned blocks, int warps_in_a_block) {
    const auto how = static_cast<partition>(rungs_knob_value(call, "partition"));
    unsigned long long *claimed = how == PARTITION_DYNAMIC ? cleared_counter(call) : nullptr;
    paint<<<blocks, warps_in_a_block * WARP, 0, call->stream>>>(call->mandelbrot, how, claimed);
    return launch_status();
}
