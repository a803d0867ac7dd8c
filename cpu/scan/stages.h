/* Between the library's scan and its stages for each instruction set. */
#ifndef RUNGS_CPU_SCAN_STAGES_H
#define RUNGS_CPU_SCAN_STAGES_H

#include <string.h>

#include "core/operator.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"

typedef struct scan_job {
    const elem *in;
    elem *out;
    rungs_scan_kind kind;
    bool streaming;
} scan_job;

ISA_DECLARE(pipeline_stages, TYPED(scan_stages));

static inline summary summary_of(carry total) {
    summary packed = {0};
    memcpy(&packed, &total, sizeof total);
    return packed;
}

static inline carry carry_of(summary packed) {
    carry total;
    memcpy(&total, &packed, sizeof total);
    return total;
}

#endif
