// Counts the runs that start in each chunk, scans the counts, and then writes each run's start.
#include <cstddef>
#include <cstdint>

namespace rle_gpu {

constexpr uint32_t CHUNK = 64, BLOCK = 256;

__device__ bool starts_run(const char *raw, uint32_t i) {
    return i == 0 || raw[i] != raw[i - 1];
}

// Without `starts` it only counts.
__global__ void walk_chunks(uint32_t n, const char *raw, uint32_t *counts, uint32_t *starts) {
    uint32_t chunk = blockIdx.x * BLOCK + threadIdx.x;
    if (chunk * CHUNK >= n)
        return;
    uint32_t run = starts ? counts[chunk] : 0;
    for (uint32_t i = chunk * CHUNK; i < min(n, (chunk + 1) * CHUNK); i++) {
        if (starts && starts_run(raw, i))
            starts[run] = i;
        run += starts_run(raw, i);
    }
    if (!starts)
        counts[chunk] = run;
}

// One block. Exclusive, with the total after the last.
__global__ void scan_counts(uint32_t chunks, uint32_t *counts) {
    __shared__ uint32_t sums[BLOCK];
    uint32_t share = (chunks + BLOCK - 1) / BLOCK, first = min(chunks, threadIdx.x * share);
    uint32_t end = min(chunks, first + share), total = 0;
    for (uint32_t i = first; i < end; i++)
        total += counts[i];
    sums[threadIdx.x] = total;
    __syncthreads();
    total = 0;
    for (uint32_t i = 0; i < threadIdx.x; i++)
        total += sums[i];
    for (uint32_t i = first; i < end; i++) {
        uint32_t count = counts[i];
        counts[i] = total;
        total += count;
    }
    if (threadIdx.x == BLOCK - 1)
        counts[chunks] = total;
}

__global__ void write_runs(uint32_t n, const char *raw, uint32_t runs, const uint32_t *starts,
                           char *values, uint32_t *lengths) {
    uint32_t run = blockIdx.x * BLOCK + threadIdx.x;
    if (run >= runs)
        return;
    values[run] = raw[starts[run]];
    lengths[run] = (run + 1 < runs ? starts[run + 1] : n) - starts[run];
}

size_t get_workspace_size(uint32_t n) {
    return (size_t{n} + n / CHUNK + 2) * sizeof(uint32_t);
}

uint32_t launch_rle_compress(uint32_t n, const char *raw, void *workspace, char *values,
                             uint32_t *lengths) {
    uint32_t *starts = static_cast<uint32_t *>(workspace), *counts = starts + n;
    uint32_t chunks = (n + CHUNK - 1) / CHUNK, blocks = (chunks + BLOCK - 1) / BLOCK, runs = 0;
    walk_chunks<<<blocks, BLOCK>>>(n, raw, counts, nullptr);
    scan_counts<<<1, BLOCK>>>(chunks, counts);
    walk_chunks<<<blocks, BLOCK>>>(n, raw, counts, starts);
    cudaMemcpy(&runs, counts + chunks, sizeof runs, cudaMemcpyDeviceToHost);
    write_runs<<<(runs + BLOCK - 1) / BLOCK, BLOCK>>>(n, raw, runs, starts, values, lengths);
    return runs;
}

} // namespace rle_gpu
