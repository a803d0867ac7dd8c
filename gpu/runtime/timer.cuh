// Times work on the GPU with events, keeping the host's launch overhead out.
#pragma once

#include <cuda_runtime.h>

extern "C" {
#include "model/backend.h"
}

// Also the first call to load a kernel, so it fails on a card that this build has no code for.
cudaError_t open_timer(cudaStream_t stream);
double time_on_gpu(timed_job *job);

// Leaves the buffers and the cache as a timed call would find them, and waits for that.
void prepare_on_gpu(timed_job *job);
void evict_gpu_cache();
