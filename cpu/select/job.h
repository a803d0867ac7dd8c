/* Between the library's selections and their stages for each instruction set. */
#ifndef RUNGS_CPU_SELECT_JOB_H
#define RUNGS_CPU_SELECT_JOB_H

#include "core/element.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"
#include "suites/select/interval.h"

typedef enum select_rule { BY_BYTES, BY_BITS, BY_RANGE } select_rule;

typedef struct select_job {
    const elem *in;
    void *out;
    bool streaming;
    bool indices;
    select_rule rule;
    const uint8_t *mask;
    interval range;
} select_job;

/* Writes the bitmap of a part of the input that starts at a multiple of 64. */
typedef struct range_marker {
    void (*mark)(const select_job *job, span part);
} range_marker;

ISA_DECLARE(pipeline_stages, TYPED(select_stages));
ISA_DECLARE(range_marker, TYPED(range_marker));

#endif
