#include "gpu/baselines/thrust_memory.cuh"

#include <new>
#include <vector>

namespace {

struct CachedBlock {
    char *start;
    size_t bytes;
    bool in_use;
    uint64_t last_call;
};

std::vector<CachedBlock> cache;
uint64_t current_call;
uint64_t kept_count;

char *device_allocate(size_t bytes) {
    char *block;
    if (cudaMalloc(&block, bytes) == cudaSuccess)
        return block;
    cudaGetLastError();
    throw std::bad_alloc();
}

// A miss means a new case, whose predecessor's blocks would only take up room.
void drop_blocks_of_earlier_calls() {
    auto stale = std::partition(cache.begin(), cache.end(), [](const CachedBlock &block) {
        return block.last_call == current_call;
    });
    std::for_each(stale, cache.end(), [](const CachedBlock &block) { cudaFree(block.start); });
    cache.erase(stale, cache.end());
}

} // namespace

ThrustMemory::ThrustMemory(bool cached) : cached_(cached) {
    current_call++;
}

char *ThrustMemory::allocate(std::ptrdiff_t bytes) {
    if (!cached_)
        return device_allocate(bytes);
    for (CachedBlock &block : cache)
        if (!block.in_use && block.bytes == static_cast<size_t>(bytes)) {
            block.in_use = true;
            block.last_call = current_call;
            return block.start;
        }
    drop_blocks_of_earlier_calls();
    cache.push_back({device_allocate(bytes), static_cast<size_t>(bytes), true, current_call});
    return cache.back().start;
}

void ThrustMemory::deallocate(char *start, size_t) {
    if (!cached_)
        cudaFree(start);
    for (CachedBlock &block : cache)
        block.in_use = block.in_use && block.start != start;
}

void keep_count(uint64_t count) {
    kept_count = count;
}

rungs_status deliver_count(uint64_t *to, const rungs_call *call) {
    return status_of(
        cudaMemcpyAsync(to, &kept_count, sizeof kept_count, cudaMemcpyHostToDevice, call->stream));
}
