// How every decoder reports the length of its output, and whether that fits.
#pragma once

#include "gpu/runtime/launch.cuh"

struct DecodeVerdict {
    uint64_t capacity;
    uint64_t *length;
    uint32_t *status;

    __device__ void give(uint64_t total) const {
        *length = total;
        *status = total <= capacity ? RUNGS_OK : RUNGS_OUTPUT_TOO_SMALL;
    }

    // For later kernels: how much to write, which is nothing if it does not all fit.
    __device__ uint64_t length_to_write() const { return *length <= capacity ? *length : 0; }
};
