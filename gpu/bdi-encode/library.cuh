// The library's encoder with its tuning exposed, so that the tuned rung can sweep it.
#pragma once

#include "rungs_cuda.h"
#include "rungs_plugin.h"

struct EncodeTuning {
    int threads = 128;
    int items = 64; // 4-byte words for each thread: a multiple of 16
};

size_t encode_scratch_bytes(uint64_t n, EncodeTuning tuning);
rungs_status encode_in_one_pass(const rungs_bdi_encode_args &args, EncodeTuning tuning,
                                void *scratch, rungs_stream stream);
