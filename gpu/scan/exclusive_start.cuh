// An exclusive scan starts from the identity, but its first result is of_nothing().
#pragma once

#include "gpu/device/operator.cuh"
#include "rungs_plugin.h"

static rungs_status mend_exclusive_start(const rungs_call *call) {
    if (call->scan.kind == RUNGS_EXCLUSIVE && call->scan.n > 0)
        write_empty_sum(call->scan.out, call->stream);
    return launch_status();
}
