// The settings of a tuned encoder, and the knobs by which its rung sweeps them.
#pragma once

#include "core/line_arguments.h"
#include "rungs_cuda.h"

struct EncodeTuning {
    int threads = 128;
    int items = 64; // 4-byte words for each thread: a multiple of 16
};

// clang-format off
#define ENCODE_KNOBS                                                                               \
    {RUNGS_KNOB_BLOCK(128),                                                                        \
     {"items", "4-byte words for each thread, as far as shared memory allows", "16,32,64", "64"}}
// clang-format on

inline EncodeTuning tuning_of(const rungs_call *call) {
    return {rungs_knob_value(call, "block"), rungs_knob_value(call, "items")};
}
