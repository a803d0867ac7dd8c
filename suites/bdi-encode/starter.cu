/* A BDI encoder to start from: each thread measures a chunk of groups of lines, one thread scans
 * the sizes, and each thread encodes its own. Neighbouring threads read far apart, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
/* The stream's layout, and the coding of one line. `rungs new --headers DIR` writes it out. */
#include "core/bdi_stream.h"
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

/* A thread's first group; its chunk ends where the next one's starts. */
__device__ uint64_t chunk_start(rungs_bdi_encode_args args, int thread) {
    return bdi_groups(args.n, args.line) * thread / THREADS;
}

/* Writes the group's directory entry, and its records from word `at`. Returns where they end. */
__device__ uint64_t encode_group(rungs_bdi_encode_args args, uint64_t group, uint64_t at) {
    uint32_t entry[BDI_ENTRY_WORDS] = {0}, line[BDI_MAX_LINE_WORDS] = {0};
    int size = args.line / 4;
    bdi_put(entry + BDI_OFFSET_AT, 0, 8, at);
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        bdi_load_line(args.in, args.n, (group * BDI_GROUP_LINES + i) * args.line, size, line);
        uint32_t code = bdi_choose(line, size), placed = bdi_placed_code(code, i);
        entry[BDI_CODES_AT + i / BDI_CODES_PER_WORD] |= placed;
        entry[BDI_CHECKSUM_AT] += placed + bdi_pack(code, line, size, args.stream + at);
        at += bdi_record_words(code, size);
    }
    bdi_copy(entry, args.stream + bdi_entry_at(group), BDI_ENTRY_WORDS);
    return at;
}

__global__ void measure_chunks(rungs_bdi_encode_args args, uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x, size = args.line / 4;
    uint64_t words = 0, end = chunk_start(args, thread + 1) * BDI_GROUP_LINES;
    uint32_t line[BDI_MAX_LINE_WORDS] = {0};
    for (uint64_t i = chunk_start(args, thread) * BDI_GROUP_LINES; i < end; i++) {
        bdi_load_line(args.in, args.n, i * args.line, size, line);
        words += bdi_record_words(bdi_choose(line, size), size);
    }
    offsets[thread] = words;
}

__global__ void scan_sizes(rungs_bdi_encode_args args, uint64_t *offsets) {
    uint64_t at = bdi_entry_at(bdi_groups(args.n, args.line));
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = offsets[i];
        offsets[i] = at;
        at += own;
    }
    bdi_write_header(args.stream, args.n, args.line);
    *args.words = at;
}

__global__ void encode_chunks(rungs_bdi_encode_args args, const uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t at = offsets[thread], end = chunk_start(args, thread + 1);
    for (uint64_t group = chunk_start(args, thread); group < end; group++)
        at = encode_group(args, group, at);
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *) {
    return (THREADS + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    uint64_t *offsets = (uint64_t *)align_pointer(call->scratch, sizeof(uint64_t));
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    measure_chunks<<<grid, block, 0, call->stream>>>(call->bdi_encode, offsets);
    scan_sizes<<<1, 1, 0, call->stream>>>(call->bdi_encode, offsets);
    encode_chunks<<<grid, block, 0, call->stream>>>(call->bdi_encode, offsets);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "gpu/starter",
    .idea = "Each thread encodes a chunk of lines, after the records of the chunks before it.",
    .work = "2n",
    .depth = "2n / THREADS + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
