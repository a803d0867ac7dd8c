/* An addition to rungs_operator.h: these declarations belong in RUNGS_DECLARE_EXPANDED. */
#ifndef RUNGS_PENDING_SELECT_OPERATOR_H
#define RUNGS_PENDING_SELECT_OPERATOR_H

#include "pending_select.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define RUNGS_DECLARE_BY_KEY(name, type) RUNGS_DECLARE_BY_KEY_EXPANDED(name, type)
/* BEGIN */
#define RUNGS_DECLARE_BY_KEY_EXPANDED(name, type)                                                  \
    RUNGS_C_FUNCTION rungs_status rungs_reduce_by_key_##name(                                      \
        rungs_keys keys, const type *in, type *out, uint64_t n, uint64_t *runs, int threads);      \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_reduce_by_key_##name(                                 \
        rungs_keys keys, const type *in, type *out, uint64_t n, uint64_t *runs, void *scratch,     \
        size_t scratch_bytes, rungs_stream stream);
/* END */
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef RUNGS_USER_OPERATOR
#include "core/operator.h"
RUNGS_DECLARE_BY_KEY(RUNGS_SUFFIX, elem)
#endif

#endif
