// The GPU's side of the backend table, on the CUDA runtime.
#include <cub/version.cuh>

#include "gpu/runtime/counting.cuh"
#include "gpu/runtime/launch.cuh"
#include "gpu/runtime/nvml.cuh"
#include "gpu/runtime/timer.cuh"

namespace {

// A blocking stream, so that a plugin's launches on the default stream are ordered and timed too.
cudaStream_t stream;
void *window; // pinned memory through which the host views the device's

bool open_gpu(failure *why) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0)
        return fail(why, "there is no NVIDIA driver");
    cudaError_t error = cudaStreamCreate(&stream);
    if (error == cudaSuccess)
        error = cudaMallocHost(&window, VIEW_BYTES);
    if (error == cudaSuccess)
        error = open_timer(stream);
    if (error == cudaErrorNoKernelImageForDevice)
        return fail(why, "this build has no code for this card; configure it again with "
                         "-DCMAKE_CUDA_ARCHITECTURES=native");
    return error == cudaSuccess || fail(why, "%s", cudaGetErrorString(error));
}

// As nvidia-smi -L prints it.
void describe_uuid(text *out, const cudaUUID_t &uuid) {
    text_add(out, "gpu_uuid: GPU");
    for (int i = 0; i < 16; i++) {
        bool opens_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
        text_addf(out, "%s%02x", opens_group ? "-" : "", static_cast<unsigned char>(uuid.bytes[i]));
    }
    text_add(out, "\n");
}

bool shares_host_memory() {
    int device = 0, integrated = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&integrated, cudaDevAttrIntegrated, device);
    return integrated;
}

void describe(text *out) {
    int device = 0;
    cudaDeviceProp card = {};
    cudaGetDevice(&device);
    cudaGetDeviceProperties(&card, device);
    text_addf(out, "gpu: %s\ngpu_arch: sm_%d%d\ngpu_sms: %d\ngpu_cache_bytes: %d\n", card.name,
              card.major, card.minor, card.multiProcessorCount, card.l2CacheSize);
    text_addf(out, "gpu_memory_bytes: %zu\ngpu_shared_bytes: %d\n", card.totalGlobalMem,
              device_limits().shared_bytes);
    describe_uuid(out, card.uuid);
    describe_driver(out);
    text_addf(out, "cuda: %d.%d\ncub: %d.%d.%d\n", CUDART_VERSION / 1000,
              CUDART_VERSION % 1000 / 10, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
              CUB_SUBMINOR_VERSION);
    text_addf(out, "cuda_compiler: nvcc %d.%d.%d for %s\n", __CUDACC_VER_MAJOR__,
              __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__, RUNGS_ARCHITECTURES);
}

uint64_t free_bytes() {
    size_t free = 0, total = 0;
    cudaMemGetInfo(&free, &total);
    return free;
}

// Running out is no reason to give up the context, so the error is cleared.
void *or_null(cudaError_t error, void *const &memory) {
    if (error == cudaErrorMemoryAllocation)
        cudaGetLastError();
    return error == cudaSuccess ? memory : nullptr;
}

void *allocate(uint64_t bytes) {
    void *memory;
    return or_null(cudaMalloc(&memory, max_u64(bytes, 1)), memory);
}

void *allocate_pinned(uint64_t bytes) {
    void *memory;
    return or_null(cudaMallocHost(&memory, bytes), memory);
}

void fill(void *memory, int byte, uint64_t bytes) {
    if (bytes)
        cudaMemsetAsync(memory, byte, bytes, stream);
}

void copy(void *to, const void *from, uint64_t bytes) {
    if (bytes)
        cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
}

const void *view(const void *memory, uint64_t bytes) {
    copy(window, memory, bytes);
    cudaStreamSynchronize(stream);
    return window;
}

__global__ void find_difference(const uint8_t *one, const uint8_t *other, uint64_t bytes,
                                uint32_t *verdict) {
    bool differs = false;
#pragma unroll 8
    for (uint64_t i = thread_index(); i < bytes; i += thread_count())
        differs |= one[i] != other[i];
    if (differs)
        *verdict = 0;
}

// A launch that fails counts as a difference, and the host then looks for itself.
bool same_bytes(const void *one, const void *other, uint64_t bytes) {
    auto *verdict = static_cast<uint32_t *>(window);
    cudaStreamSynchronize(stream);
    *verdict = 1;
    find_difference<<<8192, 256, 0, stream>>>(static_cast<const uint8_t *>(one),
                                              static_cast<const uint8_t *>(other), bytes, verdict);
    return cudaStreamSynchronize(stream) == cudaSuccess && cudaPeekAtLastError() == cudaSuccess &&
           *verdict;
}

bool finish(failure *why) {
    cudaError_t error = cudaDeviceSynchronize();
    if (error == cudaSuccess)
        error = cudaGetLastError();
    return error == cudaSuccess || fail(why, "CUDA: %s", cudaGetErrorString(error));
}

constexpr backend gpu_backend = {
    .open = open_gpu,
    .describe = describe,
    .stream = [] { return stream; },
    .free_bytes = free_bytes,
    .allocate = allocate,
    .release = [](void *memory) { cudaFree(memory); },
    .allocate_pinned = allocate_pinned,
    .release_pinned = [](void *memory) { cudaFreeHost(memory); },
    .fill = fill,
    .copy = copy,
    .view = view,
    .same_bytes = same_bytes,
    .finish = finish,
    .measure = time_on_gpu,
    .count = count_on_gpu,
    .read_clock = read_gpu_clock,
    .is_throttled = gpu_is_throttled,
    .shares_host_memory = shares_host_memory,
};
REGISTER_BACKEND(SIDE_GPU, gpu_backend)

} // namespace
