/* Compaction is a selection whose range holds every value but zero. */
#ifndef RUNGS_CPU_COMPACT_JOB_H
#define RUNGS_CPU_COMPACT_JOB_H

#include "cpu/select/job.h"

ISA_DECLARE(pipeline_stages, TYPED(compact_stages));

static inline select_job compaction(const elem *in, elem *out, bool streaming) {
    return (select_job){in, out, streaming, .rule = BY_RANGE,
                        .range = non_zero_interval(sizeof(elem), ELEM_IS_FLOAT)};
}

#endif
