// The arguments of the library's segmented functions.
#pragma once

#include "core/operator.h"
#include "gpu/runtime/library.cuh"
#include "suites/segments/path.h"

namespace {

struct SegmentsJob {
    const elem *in;
    elem *out;
    uint64_t n;
    rungs_segments segments;
    rungs_scan_kind kind;
    uint32_t *status;
};

inline rungs_status check_job(const SegmentsJob &job, uint64_t outputs, const void *scratch,
                              size_t scratch_bytes, size_t scratch_needed) {
    return has_path(job.segments, job.n)
               ? check_arguments({{job.in, job.n}, {job.out, outputs}, {job.status, 1}}, scratch,
                                 scratch_bytes, scratch_needed)
               : RUNGS_BAD_ARGUMENT;
}

} // namespace
