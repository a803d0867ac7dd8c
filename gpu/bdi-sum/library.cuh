// The library's sum of a stream with its block size exposed, so that the tuned rung can sweep it.
#pragma once

#include "rungs_cuda.h"
#include "rungs_plugin.h"

rungs_status sum_staged(const rungs_bdi_sum_args &args, int threads, rungs_stream stream);
