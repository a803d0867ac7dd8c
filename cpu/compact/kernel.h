/* Between the library's compaction and its stages for each instruction set. */
#ifndef RUNGS_CPU_COMPACT_KERNEL_H
#define RUNGS_CPU_COMPACT_KERNEL_H

#include "core/element.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"

typedef struct compact_job {
    const elem *in;
    elem *out;
    bool streaming;
} compact_job;

ISA_DECLARE(pipeline_stages, TYPED(compact_stages));

#endif
