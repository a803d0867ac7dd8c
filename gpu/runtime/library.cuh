// What every function of rungs_cuda.h checks first.
#pragma once

#include <initializer_list>

#include "gpu/runtime/launch.cuh"
#include "rungs_cuda.h"

// An array may be null only if it is empty.
struct ArrayArgument {
    const void *pointer;
    uint64_t count;
};

inline rungs_status check_arguments(std::initializer_list<ArrayArgument> arrays,
                                    const void *scratch = nullptr, size_t scratch_bytes = 0,
                                    size_t scratch_needed = 0) {
    for (const ArrayArgument &array : arrays)
        if (!array.pointer && array.count)
            return RUNGS_BAD_ARGUMENT;
    return (scratch ? scratch_bytes : 0) < scratch_needed ? RUNGS_SCRATCH_TOO_SMALL : RUNGS_OK;
}
