/* A sum of a BDI stream's 32-bit words to start from: a thread for each group of 32 lines.
 * Neighbouring threads read far apart, so it is slow. It reports a damaged stream.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
/* The stream's layout, and the coding of one line. `rungs new --headers DIR` writes it out. */
#include "core/bdi_stream.h"
#include "rungs_plugin.h"

constexpr int THREADS = 1 << 15;

/* False if the group is damaged. Nothing outside the stream is read. */
__device__ bool sum_group(rungs_bdi_sum_args args, uint64_t group, uint64_t groups, uint32_t *sum) {
    const uint32_t *entry = args.stream + bdi_entry_at(group);
    bdi_extent left = bdi_extent_of(args.stream, args.words, group, groups);
    uint32_t checksum = 0, line[BDI_MAX_LINE_WORDS] = {0};
    int size = args.line / 4;
    if (!bdi_extent_is_inside(left, args.words))
        return false;
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        uint32_t code = bdi_code_of(entry, i), words = bdi_record_words(code, size);
        if (code > BDI_RAW || words > left.end - left.begin)
            return false;
        checksum +=
            bdi_placed_code(code, i) + bdi_unpack(code, args.stream + left.begin, size, line);
        left.begin += words;
        for (int word = 0; word < size; word++)
            *sum += line[word];
    }
    return left.begin == left.end && checksum == entry[BDI_CHECKSUM_AT];
}

__global__ void sum_groups(rungs_bdi_sum_args args) {
    uint64_t groups = bdi_groups(args.n, args.line), group = blockIdx.x * blockDim.x + threadIdx.x;
    bool sound = bdi_frame_is_sound(args.stream, args.words, args.n, args.line);
    uint32_t sum = 0;
    for (; sound && group < groups; group += THREADS)
        sound = sum_group(args, group, groups, &sum);
    atomicAdd(args.sum, sum);
    if (!sound)
        *args.status = RUNGS_DAMAGED_INPUT;
}

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_sum_args args = call->bdi_sum;
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    cudaMemsetAsync(args.status, RUNGS_OK, sizeof *args.status, call->stream);
    cudaMemsetAsync(args.sum, 0, sizeof *args.sum, call->stream);
    sum_groups<<<grid, block, 0, call->stream>>>(args);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "gpu/starter",
    .idea = "Each thread decodes and sums a group of 32 lines.",
    .work = "n",
    .depth = "n / THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .run = run,
};
RUNGS_REGISTER(rung)
