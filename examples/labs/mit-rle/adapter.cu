// The student's function returns the number of runs to the host, and so waits for the card within
// its time. As in the course, its outputs are zeroed before every call, untimed.
#include <cuda_runtime.h>

#include "rungs_lab.h"

#include "rle_compress.cu"

namespace lab_adapter {

// What cudaMalloc would give.
constexpr size_t CUDA_MALLOC_ALIGNMENT = 512;

uint64_t runs;

size_t scratch_bytes(const rungs_call *call) {
    return rle_gpu::get_workspace_size(static_cast<uint32_t>(call->rle_encode.n)) +
           2 * CUDA_MALLOC_ALIGNMENT;
}

rungs_status status_of(cudaError_t error) {
    return error == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

// The workspace too, since a solution may have come to rely on a fresh allocation's zeros.
rungs_status before(const rungs_call *call) {
    const rungs_rle_encode_args &job = call->rle_encode;
    cudaMemsetAsync(call->scratch, 0, call->scratch_bytes, call->stream);
    cudaMemsetAsync(job.values, 0, job.n, call->stream);
    return status_of(cudaMemsetAsync(job.lengths, 0, job.n * sizeof(uint32_t), call->stream));
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args &job = call->rle_encode;
    char *workspace = static_cast<char *>(call->scratch) +
                      -reinterpret_cast<uintptr_t>(call->scratch) % CUDA_MALLOC_ALIGNMENT;
    runs = rle_gpu::launch_rle_compress(static_cast<uint32_t>(job.n),
                                        reinterpret_cast<const char *>(job.in), workspace,
                                        reinterpret_cast<char *>(job.values), job.lengths);
    return RUNGS_OK;
}

rungs_status after(const rungs_call *call) {
    return status_of(cudaMemcpy(call->rle_encode.runs, &runs, sizeof runs, cudaMemcpyHostToDevice));
}

const rungs_rung rung = {
    .problem = "rle-encode", .name = "gpu/mine", .scratch_bytes = scratch_bytes, .run = run};
const rungs_adapter adapter = {.before = before, .after = after};
RUNGS_REGISTER_ADAPTED(rung, adapter)

} // namespace lab_adapter
