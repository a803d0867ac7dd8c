// The library's decoder with its block size exposed, so that the tuned rung can sweep it.
#pragma once

#include "rungs_cuda.h"
#include "rungs_plugin.h"

rungs_status decode_staged(const rungs_bdi_decode_args &args, int threads, rungs_stream stream);
