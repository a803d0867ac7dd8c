// The library's decoder with its block size exposed, so that the tuned rung can sweep it.
#pragma once

#include "core/line_arguments.h"
#include "rungs_cuda.h"
#include "suites/words/codec.h"

rungs_status CODEC_NAME(, _decode_staged)(const line_decode_args &args, int threads,
                                          rungs_stream stream);
