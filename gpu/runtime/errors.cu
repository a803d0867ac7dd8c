// The cause of each thread's last RUNGS_DEVICE_ERROR. The library has a CUDA runtime of its own, so
// the caller's cudaGetLastError() would not know it.
#include <cuda_runtime.h>

#include "rungs_cuda.h"

static thread_local cudaError_t last_error = cudaSuccess;

rungs_status rungs_cuda_status_of(int cuda_error) {
    if (cuda_error == cudaSuccess)
        return RUNGS_OK;
    last_error = static_cast<cudaError_t>(cuda_error);
    return RUNGS_DEVICE_ERROR;
}

int rungs_cuda_last_error(const char **text) {
    if (text)
        *text = cudaGetErrorString(last_error);
    return last_error;
}
