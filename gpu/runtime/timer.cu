#include "gpu/runtime/timer.cuh"

#include <nvtx3/nvToolsExt.h>

#include "gpu/runtime/launch.cuh"

namespace {

// In seconds. A job's pace is how long the card is held while the host queues the job's launches.
constexpr double SHORTEST_HOLD = 50e-6, LONGEST_HOLD = 4e-3;
// The pace of a job that waits for the device, and that no hold can therefore get ahead of.
constexpr double WAITS_FOR_DEVICE = -1;

// Reading several times the cache's size leaves nothing else in it, whatever its policy.
constexpr int EVICTION_FACTOR = 8;

cudaStream_t stream;
cudaEvent_t started, stopped;
uint4 *zeros;
size_t zero_count;

// Reads, because a memset would leave dirty lines, and charge their write-back to the next kernel.
__global__ void evict_cache(uint4 *data, size_t count) {
    uint32_t seen = 0;
    for (size_t i = thread_index(); i < count; i += thread_count())
        seen |= data[i].x | data[i].y | data[i].z | data[i].w;
    if (seen)
        data[0].x = 0;
}

__device__ uint64_t nanoseconds_now() {
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void hold(uint64_t nanoseconds) {
    for (uint64_t began = nanoseconds_now(); nanoseconds_now() - began < nanoseconds;)
        continue;
}

void queue_preparation(timed_job *job) {
    if (job->reset && !job->cold)
        job->reset(job->context);
    if (!job->cold)
        job->work(job->context);
    if (job->reset)
        job->reset(job->context);
    if (job->cold)
        evict_gpu_cache();
}

// False if the card reached the start before the host had queued everything.
bool time_once(timed_job *job, double hold_seconds, float *milliseconds) {
    queue_preparation(job);
    hold<<<1, 1, 0, stream>>>(static_cast<uint64_t>(hold_seconds * 1e9));
    cudaEventRecord(started, stream);
    nvtxRangePushA(job->label);
    job->work(job->context);
    nvtxRangePop();
    cudaEventRecord(stopped, stream);
    bool in_time = cudaEventQuery(started) != cudaSuccess;
    cudaEventSynchronize(stopped);
    cudaEventElapsedTime(milliseconds, started, stopped);
    return in_time;
}

} // namespace

cudaError_t open_timer(cudaStream_t on) {
    stream = on;
    int device = 0, cache_bytes = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, device);
    zero_count = size_t{EVICTION_FACTOR} * cache_bytes / sizeof *zeros;
    cudaEventCreate(&started);
    cudaEventCreate(&stopped);
    if (cudaMalloc(&zeros, zero_count * sizeof *zeros) == cudaSuccess)
        cudaMemsetAsync(zeros, 0, zero_count * sizeof *zeros, stream);
    hold<<<1, 1, 0, stream>>>(0);
    return cudaGetLastError();
}

void evict_gpu_cache() {
    evict_cache<<<blocks_for(zero_count, 4 * 256), 256, 0, stream>>>(zeros, zero_count);
}

void prepare_on_gpu(timed_job *job) {
    queue_preparation(job);
    cudaDeviceSynchronize();
}

double time_on_gpu(timed_job *job) {
    float milliseconds = 0;
    for (;;) {
        double hold_seconds = std::max(job->pace, SHORTEST_HOLD);
        if (time_once(job, hold_seconds, &milliseconds) || job->pace == WAITS_FOR_DEVICE)
            return 1e-3 * milliseconds;
        job->pace = hold_seconds < LONGEST_HOLD ? 4 * hold_seconds : WAITS_FOR_DEVICE;
    }
}
