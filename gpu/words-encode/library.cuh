// The library's encoder with its tuning exposed, so that the tuned rung can sweep it.
#pragma once

#include "gpu/lines/tuning.cuh"
#include "suites/words/codec.h"

size_t CODEC_NAME(, _scratch_bytes)(uint64_t n, EncodeTuning tuning);
rungs_status CODEC_NAME(, _encode_in_one_pass)(const line_encode_args &args, EncodeTuning tuning,
                                               void *scratch, rungs_stream stream);
