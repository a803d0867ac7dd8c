/* What the raw rungs of bdi-sum share. */
#ifndef RUNGS_CORE_BDI_SUM_H
#define RUNGS_CORE_BDI_SUM_H

#include "rungs_plugin.h"

static inline const char *refuses_without_raw_data(const rungs_call *call) {
    return call->bdi_sum.stream_only ? "reads no stream, so it cannot find damage in one" : NULL;
}

#endif
