// The launch of a decoder that has a warp for each group.
#pragma once

#include "core/line_arguments.h"
#include "gpu/lines/reading.cuh"

inline rungs_status launch_decoder(uint32_t magic, void (*kernel)(Packed, uint8_t *, uint64_t),
                                   const rungs_call *call) {
    const line_decode_args &args = *RUNGS_ARGUMENTS(line_decode_args, call);
    const int block = rungs_knob_value(call, "block");
    const Packed packed = open_packed(magic, args.stream, args.words, args.n, args.line,
                                      args.status, nullptr, call->stream);
    kernel<<<blocks_for(packed.groups, block / WARP), block, 0, call->stream>>>(packed, args.out,
                                                                                args.n);
    return launch_status();
}
