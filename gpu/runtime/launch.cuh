// The host's side of a kernel: the card's limits, grids, scratch and launches.
#pragma once

#include <cudaTypedefs.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cstdlib>

#include "core/portable.h"
#include "rungs_cuda.h"

constexpr int WARP = 32;
constexpr int MAX_WARPS = 32;

struct DeviceLimits {
    int sms;
    int threads_per_sm;
    int shared_bytes; // the most that one block can have
};

// RUNGS_SHARED_KB lowers the shared memory, to try the kernels as a smaller card would run them.
inline DeviceLimits device_limits() {
    static const char *const cap = std::getenv("RUNGS_SHARED_KB");
    constexpr int least_kb = 64, most_kb = 1 << 20;
    DeviceLimits limits = {1, 1024, least_kb << 10};
    int device = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&limits.sms, cudaDevAttrMultiProcessorCount, device);
    cudaDeviceGetAttribute(&limits.threads_per_sm, cudaDevAttrMaxThreadsPerMultiProcessor, device);
    cudaDeviceGetAttribute(&limits.shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    if (cap)
        limits.shared_bytes =
            std::min(limits.shared_bytes, std::clamp(std::atoi(cap), least_kb, most_kb) << 10);
    return limits;
}

// Enough blocks for n items, and one even for none, since an empty grid is an error.
inline unsigned blocks_for(uint64_t n, uint64_t items_per_block) {
    return static_cast<unsigned>(max_u64(1, ceil_div(n, items_per_block)));
}

// How many blocks the card holds at once, going by threads and shared memory.
inline unsigned resident_blocks(int threads, size_t shared_bytes = 1) {
    const DeviceLimits limits = device_limits();
    return limits.sms * std::clamp<size_t>(limits.shared_bytes / shared_bytes, 1,
                                           limits.threads_per_sm / threads);
}

__device__ inline uint64_t thread_index() {
    return static_cast<uint64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

__device__ inline uint64_t thread_count() {
    return static_cast<uint64_t>(gridDim.x) * blockDim.x;
}

// Every RUNGS_DEVICE_ERROR of the library comes from here, so that its cause can be asked for.
inline rungs_status status_of(cudaError_t error) {
    return rungs_cuda_status_of(error);
}

// For rungs that launch with <<< >>>. The error is left in place for the driver to name.
inline rungs_status launch_status() {
    return status_of(cudaPeekAtLastError());
}

// Cuts scratch into aligned arrays. Given no scratch it only measures, so that one function can
// both size the scratch and lay it out.
class Scratch {
  public:
    explicit Scratch(void *start = nullptr)
        : start_(start ? static_cast<char *>(align_pointer(start, ALIGNMENT)) : nullptr) {}

    template <class T>
    T *take(uint64_t count) {
        char *piece = start_ ? start_ + used_ : nullptr;
        used_ += round_up(count * sizeof(T), ALIGNMENT);
        return reinterpret_cast<T *>(piece);
    }

    size_t bytes() const { return used_ + ALIGNMENT; }

    template <class T>
    static size_t bytes_for(uint64_t count) {
        return round_up(count * sizeof(T), ALIGNMENT) + ALIGNMENT;
    }

  private:
    static constexpr size_t ALIGNMENT = 256;
    char *start_;
    size_t used_ = 0;
};

// The size of a layout: a struct whose constructor takes its arrays from a Scratch.
template <class Layout, class... Arguments>
size_t scratch_bytes_of(const Arguments &...arguments) {
    Scratch measure;
    [[maybe_unused]] Layout layout(measure, arguments...);
    return measure.bytes();
}

struct Launch {
    unsigned blocks;
    int threads;
    size_t shared_bytes;
    cudaStream_t stream;
    bool cooperative = false; // all blocks resident at once, so that they may wait for each other
};

// Through the driver, because cudaFuncSetAttribute clears an error that the caller has yet to see.
inline cudaError_t allow_shared_bytes(const void *kernel, int bytes) {
    void *set = nullptr;
    cudaFunction_t function;
#if CUDART_VERSION >= 13000
    cudaError_t error =
        cudaGetDriverEntryPointByVersion("cuFuncSetAttribute", &set, 12000, cudaEnableDefault);
#else
    cudaError_t error = cudaGetDriverEntryPoint("cuFuncSetAttribute", &set, cudaEnableDefault);
#endif
    if (error != cudaSuccess || (error = cudaGetFuncBySymbol(&function, kernel)) != cudaSuccess)
        return error;
    return static_cast<cudaError_t>(reinterpret_cast<PFN_cuFuncSetAttribute_v9000>(set)(
        function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes));
}

// Unlike <<< >>>, this reports its own error rather than an earlier one, and asks for shared
// memory past the 48 KB that a kernel gets by default.
template <class... Parameters, class... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), Launch shape, Arguments... arguments) {
    constexpr size_t surely_allowed = 32 << 10;
    if (shape.shared_bytes > surely_allowed) {
        // Always the most there is: a lower figure could undercut another thread's launch.
        cudaFuncAttributes own;
        cudaError_t error = cudaFuncGetAttributes(&own, kernel);
        int most = device_limits().shared_bytes - static_cast<int>(own.sharedSizeBytes);
        if (error == cudaSuccess && own.maxDynamicSharedSizeBytes != most)
            error = allow_shared_bytes(reinterpret_cast<const void *>(kernel), most);
        if (error != cudaSuccess)
            return error;
    }
    cudaLaunchAttribute together = {cudaLaunchAttributeCooperative};
    together.val.cooperative = 1;
    cudaLaunchConfig_t config = {shape.blocks,       static_cast<unsigned>(shape.threads),
                                 shape.shared_bytes, shape.stream,
                                 &together,          shape.cooperative};
    return cudaLaunchKernelEx(&config, kernel, arguments...);
}

// A process that has only a share of the card, as under MPS, may be unable to have every block
// resident. That error is returned, but is not left for the library's caller to find.
template <class... Parameters, class... Arguments>
cudaError_t try_together(void (*kernel)(Parameters...), Launch shape, Arguments... arguments) {
    shape.cooperative = true;
    const bool caller_has_error = cudaPeekAtLastError() != cudaSuccess;
    const cudaError_t error = launch(kernel, shape, arguments...);
    if (error == cudaErrorCooperativeLaunchTooLarge && !caller_has_error)
        cudaGetLastError();
    return error;
}

// For a kernel that is right with any number of blocks.
template <class... Parameters, class... Arguments>
cudaError_t launch_together(void (*kernel)(Parameters...), Launch shape, Arguments... arguments) {
    for (;; shape.blocks /= 2) {
        const cudaError_t error = try_together(kernel, shape, arguments...);
        if (error != cudaErrorCooperativeLaunchTooLarge || shape.blocks == 1)
            return error;
    }
}

// The block's dynamic shared memory, which starts a line whatever static memory comes before it.
constexpr int SHARED_ALIGNMENT = 128;

template <class T>
__device__ T *shared_memory() {
    extern __shared__ __align__(SHARED_ALIGNMENT) uint4 dynamic_shared[];
    return reinterpret_cast<T *>(dynamic_shared);
}
