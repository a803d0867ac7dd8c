// The steps of gpu/naive, for the rungs that differ from it only in their scan.
#pragma once

#include "core/element.h"
#include "gpu/scan/borrowed.cuh"

rungs_status TYPED(flag_scan_scatter)(const rungs_rung &scan, const rungs_call *call);

template <const rungs_rung &SCAN>
size_t scratch_for_steps(const rungs_call *call) {
    return scratch_bytes_of<FlagsAndRanks>(SCAN, call, call->compact.n);
}

inline const char *steps_refuse(const rungs_call *call) {
    return FlagsAndRanks::refuses(call->compact.n);
}
