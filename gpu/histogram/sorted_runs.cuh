// The part of gpu/sort that is the same for every sample type: sort keys, and count their runs.
#pragma once

#include "gpu/runtime/launch.cuh"
#include "rungs_plugin.h"

OFFERED size_t sorted_runs_scratch_bytes(const rungs_call *call);

// Where the caller puts a key for each sample: its counter, or the number of counters if it has
// none.
OFFERED uint32_t *keys_to_sort(const rungs_call *call);

// Sets the counts of the keys that occur, and leaves the rest.
OFFERED rungs_status count_sorted_runs(const rungs_call *call);
