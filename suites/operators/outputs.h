/* What the references of every operator have in common. */
#ifndef RUNGS_SUITES_OPERATORS_OUTPUTS_H
#define RUNGS_SUITES_OPERATORS_OUTPUTS_H

#include "rungs_problem.h"
#include "suites/segments/arguments.h"

typedef enum fold_kind { FOLD_INCLUSIVE, FOLD_EXCLUSIVE, FOLD_TOTAL } fold_kind;

/* The last place in the case's memo: the number of buffers that come before the operator's. */
enum { EARLIER_BUFFERS = 3 };

static inline rungs_buffer *operator_buffers(const rungs_case *job) {
    return (rungs_buffer *)job->buffers + job->memo[EARLIER_BUFFERS];
}

/* Threads take segments in turns of this many, since their lengths may differ greatly. */
static inline uint64_t segments_in_a_turn(rungs_segments segments) {
    return segments.count / 4096 + 1;
}

/* Bounds on errors are kept for this many outputs together. */
enum { BOUND_SPAN = 32 };

/* Covers any tree of operations over 2^32 terms, up and down again. */
enum { TREE_ROUNDINGS = 64 };

#endif
