/* What the references of every operator have in common. */
#ifndef RUNGS_SUITES_OPERATORS_OUTPUTS_H
#define RUNGS_SUITES_OPERATORS_OUTPUTS_H

#include "rungs_problem.h"

typedef enum fold_kind { FOLD_INCLUSIVE, FOLD_EXCLUSIVE, FOLD_TOTAL } fold_kind;

/* Bounds on errors are kept for this many outputs together. */
enum { BOUND_SPAN = 32 };

/* Covers any tree of operations over 2^32 terms, up and down again. */
enum { TREE_ROUNDINGS = 64 };

#endif
