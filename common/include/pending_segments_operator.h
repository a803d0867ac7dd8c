/* An addition to rungs_operator.h: these declarations belong in RUNGS_DECLARE_EXPANDED. */
#ifndef RUNGS_PENDING_SEGMENTS_OPERATOR_H
#define RUNGS_PENDING_SEGMENTS_OPERATOR_H

#include "pending_segments.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define RUNGS_DECLARE_SEGMENTED(name, type) RUNGS_DECLARE_SEGMENTED_EXPANDED(name, type)
/* BEGIN */
#define RUNGS_DECLARE_SEGMENTED_EXPANDED(name, type)                                               \
    RUNGS_C_FUNCTION rungs_status rungs_segmented_reduce_##name(                                   \
        const type *in, type *out, uint64_t n, rungs_segments segments, int threads);              \
    RUNGS_C_FUNCTION rungs_status rungs_segmented_scan_##name(const type *in, type *out,           \
                                                              uint64_t n, rungs_segments segments, \
                                                              rungs_scan_kind kind, int threads);  \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_segmented_reduce_##name(                              \
        const type *in, type *out, uint64_t n, rungs_segments segments, uint32_t *status,          \
        void *scratch, size_t scratch_bytes, rungs_stream stream);                                 \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_segmented_scan_##name(                                \
        const type *in, type *out, uint64_t n, rungs_segments segments, rungs_scan_kind kind,      \
        uint32_t *status, void *scratch, size_t scratch_bytes, rungs_stream stream);
/* END */
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef RUNGS_USER_OPERATOR
#include "core/operator.h"
RUNGS_DECLARE_SEGMENTED(RUNGS_SUFFIX, elem)
#endif

#endif
