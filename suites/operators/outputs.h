/* What the references of every operator have in common. */
#ifndef RUNGS_SUITES_OPERATORS_OUTPUTS_H
#define RUNGS_SUITES_OPERATORS_OUTPUTS_H

#include "suites/segments/arguments.h"
#include "rungs_problem.h"

typedef enum fold_kind { FOLD_INCLUSIVE, FOLD_EXCLUSIVE, FOLD_TOTAL } fold_kind;

/* Threads take segments in turns of this many, since their lengths may differ greatly. */
static inline uint64_t segments_in_a_turn(rungs_segments segments) {
    return segments.count / 4096 + 1;
}

/* Bounds on errors are kept for this many outputs together. */
enum { BOUND_SPAN = 32 };

/* Covers any tree of operations over 2^32 terms, up and down again. */
enum { TREE_ROUNDINGS = 64 };

#endif
