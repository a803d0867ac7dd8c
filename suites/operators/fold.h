/* What scan and reduce share: the --op and --type parameters, and the reference fold. */
#ifndef RUNGS_SUITES_OPERATORS_H
#define RUNGS_SUITES_OPERATORS_H

#include "model/problem.h"

/* clang-format off */
#define OPERATOR_PARAMETERS                                                                        \
    {"op", "the operator; affine composes maps x -> ax+b", "sum", "sum,max,affine"},               \
    {"type", "the element type", NULL, "u32,i32,u64,i64,f32,f64"}
/* clang-format on */

void narrow_operator_input(const bench_case *job, input_needs *needs);

/* Sets the variant, and the buffers: the input, `outputs` elements of output, and the magnitudes
 * that bound a float sum's error. */
void settle_operator(bench_case *job, size_t in_argument, size_t out_argument, uint64_t outputs);

typedef enum fold_kind { FOLD_INCLUSIVE, FOLD_EXCLUSIVE, FOLD_TOTAL } fold_kind;

/* The reference. It shares no code with the rungs, and sums floats in long double. */
void fold_reference(bench_case *job, fold_kind kind);

answer present_operator(const bench_case *job);
const char *diagnose_operator(const bench_case *job, const void *expected, const void *found);

#endif
