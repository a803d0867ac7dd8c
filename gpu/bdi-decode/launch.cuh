// The launch of a decoder that has a warp for each group.
#pragma once

#include "gpu/bdi/reading.cuh"
#include "rungs_plugin.h"

inline rungs_status launch_decoder(void (*kernel)(Packed, uint8_t *, uint64_t),
                                   const rungs_call *call) {
    const rungs_bdi_decode_args &args = call->bdi_decode;
    const int block = rungs_knob_value(call, "block");
    const Packed packed =
        open_packed(args.stream, args.words, args.n, args.line, args.status, nullptr, call->stream);
    kernel<<<blocks_for(packed.groups, block / WARP), block, 0, call->stream>>>(packed, args.out,
                                                                                args.n);
    return launch_status();
}
