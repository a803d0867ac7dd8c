// The student's scan may overwrite its input, and returns a pointer to its answer, in the input or
// in the workspace. As in the course, every call gets a fresh input and a zeroed workspace,
// untimed.
#include <cuda_runtime.h>

#include <string>

#include "rungs_lab.h"

// Last, so that the student's macros reach no header.
#include "scan.cu"

namespace lab_adapter {

struct Sum {
    using Data = uint32_t;
    static __host__ __device__ Data identity() { return 0; }
    static __host__ __device__ Data combine(Data a, Data b) { return a + b; }
    static std::string to_string(Data value) { return std::to_string(value); }
};

// Two words, like the course's own operator whose order matters.
struct Map {
    uint32_t a, b;
    __host__ __device__ bool operator==(const Map &other) const {
        return a == other.a && b == other.b;
    }
    __host__ __device__ bool operator!=(const Map &other) const { return !(*this == other); }
};

struct Compose {
    using Data = Map;
    static __host__ __device__ Data identity() { return {1, 0}; }
    static __host__ __device__ Data combine(Data earlier, Data later) {
        return {later.a * earlier.a, later.a * earlier.b + later.b};
    }
    static std::string to_string(Data map) {
        return std::to_string(map.a) + "x+" + std::to_string(map.b);
    }
};

// What cudaMalloc would give.
constexpr size_t CUDA_MALLOC_ALIGNMENT = 512;

char *aligned(void *memory) {
    return static_cast<char *>(memory) +
           -reinterpret_cast<uintptr_t>(memory) % CUDA_MALLOC_ALIGNMENT;
}

rungs_status status_of(cudaError_t error) {
    return error == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

// The scratch holds the copy of the input, and then the workspace.
template <typename Op>
struct Calls {
    using Data = typename Op::Data;
    static inline Data *answer;

    static size_t bytes(const rungs_call *call) { return call->scan.n * sizeof(Data); }

    static size_t scratch_bytes(const rungs_call *call) {
        return bytes(call) + scan_gpu::get_workspace_size<Op>(call->scan.n) +
               3 * CUDA_MALLOC_ALIGNMENT;
    }

    static rungs_status before(const rungs_call *call) {
        cudaMemsetAsync(call->scratch, 0, call->scratch_bytes, call->stream);
        return status_of(cudaMemcpyAsync(aligned(call->scratch), call->scan.in, bytes(call),
                                         cudaMemcpyDeviceToDevice, call->stream));
    }

    static rungs_status run(const rungs_call *call) {
        char *input = aligned(call->scratch);
        answer = scan_gpu::launch_scan<Op>(call->scan.n, reinterpret_cast<Data *>(input),
                                           aligned(input + bytes(call)));
        return RUNGS_OK;
    }

    static rungs_status after(const rungs_call *call) {
        if (!answer)
            return RUNGS_OK; // and the output is reported as never written
        return status_of(cudaMemcpyAsync(call->scan.out, answer, bytes(call),
                                         cudaMemcpyDeviceToDevice, call->stream));
    }
};

const rungs_rung sums = {.problem = "scan",
                         .name = "gpu/mine",
                         .variant = "sum_u32",
                         .scratch_bytes = Calls<Sum>::scratch_bytes,
                         .run = Calls<Sum>::run};
const rungs_rung maps = {.problem = "scan",
                         .name = "gpu/mine",
                         .variant = "affine",
                         .scratch_bytes = Calls<Compose>::scratch_bytes,
                         .run = Calls<Compose>::run};
const rungs_adapter around_sums = {.before = Calls<Sum>::before, .after = Calls<Sum>::after};
const rungs_adapter around_maps = {.before = Calls<Compose>::before,
                                   .after = Calls<Compose>::after};

RUNGS_REGISTER_ADAPTED(sums, around_sums)
RUNGS_REGISTER_ADAPTED(maps, around_maps)

} // namespace lab_adapter
