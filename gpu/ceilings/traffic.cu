// The ceiling: the case's bytes, read and written as fast as this card can, and nothing else.
// Which way is fastest depends on the card and the size, so the driver races them all.
#include "model/ceiling.h"

#include "gpu/device/vector.cuh"
#include "rungs_plugin.h"

namespace {

enum Method { RUNTIME, ONE_VECTOR, FOUR_VECTORS, RESIDENT };

constexpr int THREADS = 256;
constexpr uint32_t FILL_WORD = TRAFFIC_FILL_BYTE * 0x01010101u;

// All the moves share one launch; each has its own stretch of the grid.
struct Grid {
    traffic_work work;
    unsigned first_block[TRAFFIC_MAX_MOVES + 1];
};

__device__ uint32_t move_last_bytes(const traffic_move &move) {
    uint64_t at = move.bytes / 16 * 16 + threadIdx.x;
    if (at >= move.bytes)
        return 0;
    uint8_t byte = move.from ? static_cast<const uint8_t *>(move.from)[at] : TRAFFIC_FILL_BYTE;
    if (move.to)
        static_cast<uint8_t *>(move.to)[at] = byte;
    return uint32_t{byte} << at % 4 * 8;
}

template <int VECTORS>
__global__ __launch_bounds__(THREADS) void move_bytes(const __grid_constant__ Grid grid) {
    int index = 0;
    while (blockIdx.x >= grid.first_block[index + 1])
        index++;
    const traffic_move move = grid.work.moves[index];
    const uint64_t block = blockIdx.x - grid.first_block[index];
    const uint64_t blocks = grid.first_block[index + 1] - grid.first_block[index];
    const uint64_t count = move.bytes / 16;

    uint32_t sum = block == 0 ? move_last_bytes(move) : 0;
    for (uint64_t first = block * VECTORS * THREADS + threadIdx.x; first < count;
         first += blocks * VECTORS * THREADS) {
        uint4 data[VECTORS];
#pragma unroll
        for (int i = 0; i < VECTORS; i++)
            data[i] = move.from && first + i * THREADS < count
                          ? static_cast<const uint4 *>(move.from)[first + i * THREADS]
                          : uint4{FILL_WORD, FILL_WORD, FILL_WORD, FILL_WORD};
#pragma unroll
        for (int i = 0; i < VECTORS; i++)
            if (first + i * THREADS >= count)
                break;
            else if (move.to)
                static_cast<uint4 *>(move.to)[first + i * THREADS] = data[i];
            else
                sum += data[i].x + data[i].y + data[i].z + data[i].w;
    }
    if (move.to)
        return;
    sum = block_reduce<Sum<uint32_t>>(sum);
    if (threadIdx.x == 0)
        atomicAdd(grid.work.checksum, sum);
}

void move_by_runtime(const traffic_move &move, cudaStream_t stream) {
    if (move.from)
        cudaMemcpyAsync(move.to, move.from, move.bytes, cudaMemcpyDeviceToDevice, stream);
    else
        cudaMemsetAsync(move.to, TRAFFIC_FILL_BYTE, move.bytes, stream);
}

rungs_status run(const rungs_call *call) {
    const auto method = static_cast<Method>(rungs_knob_value(call, "method"));
    Grid grid = {*static_cast<const traffic_work *>(call->ceiling)};
    traffic_move *moves = grid.work.moves;
    const int count = grid.work.move_count;

    // Writes come last. A rung writes until its end, and is not charged for what the L2 then holds.
    std::partition(moves, moves + count, [](const traffic_move &move) { return !move.to; });

    for (int i = 0; i < count; i++) {
        unsigned blocks = blocks_for(moves[i].bytes, (method == ONE_VECTOR ? 1 : 4) * 16 * THREADS);
        if (method == RESIDENT)
            blocks = std::min(blocks, resident_blocks(THREADS));
        if (method == RUNTIME && moves[i].to)
            blocks = 0;
        grid.first_block[i + 1] = grid.first_block[i] + blocks;
    }
    if (unsigned blocks = grid.first_block[count])
        (method == ONE_VECTOR ? move_bytes<1>
                              : move_bytes<4>)<<<blocks, THREADS, 0, call->stream>>>(grid);
    for (int i = 0; i < count; i++)
        if (method == RUNTIME && moves[i].to)
            move_by_runtime(moves[i], call->stream);
    return launch_status();
}

const rungs_rung rung = {
    .problem = CEILING_OF_TRAFFIC,
    .name = "gpu/ceiling",
    .idea = "Read and write the case's bytes in the fastest plain way, and compute nothing.",
    .work = "O(n)",
    .depth = "O(1)",
    .flags = RUNGS_CEILING,
    .knobs = {{"method", "how a ceiling moves the bytes", "memcpy,one-vector,four-vectors,resident",
               "best"}},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
