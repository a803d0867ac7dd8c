// The second half of gpu/shared, which gpu/look-back calls too.
#pragma once

#include "gpu/runtime/launch.cuh"
#include "rungs_plugin.h"

// Writes the output, given where each run ends. The verdict must have been given.
rungs_status expand_in_tiles(const rungs_call *call, const uint64_t *ends);
