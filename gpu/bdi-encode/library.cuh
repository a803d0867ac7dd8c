// The library's encoder with its tuning exposed, so that the tuned rung can sweep it.
#pragma once

#include "gpu/lines/tuning.cuh"

size_t encode_scratch_bytes(uint64_t n, EncodeTuning tuning);
rungs_status encode_in_one_pass(const rungs_bdi_encode_args &args, EncodeTuning tuning,
                                void *scratch, rungs_stream stream);
