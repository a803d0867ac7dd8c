/* What the problems with an operator share: the --op and --type parameters, and the reference fold.
 */
#ifndef RUNGS_SUITES_OPERATORS_FOLD_H
#define RUNGS_SUITES_OPERATORS_FOLD_H

#include "suites/operators/outputs.h"

extern const rungs_header_kind OPERATOR_HEADER;

/* clang-format off */
#define OPERATOR_PARAMETERS                                                                        \
    {"op", "the operator, where affine composes maps x -> ax+b; or FILE.h for your own", "sum",    \
     "sum,min,max,affine", .header = &OPERATOR_HEADER},                                            \
    {"type", "the element type", NULL, "u8,i8,u16,i16,u32,i32,u64,i64,f32,f64"}
/* clang-format on */

void narrow_operator_dataset(const rungs_case *job, rungs_dataset *dataset);

/* Sets the variant, and declares the buffers for those pointers. Returns the output, which has
 * `outputs` elements. */
rungs_buffer *settle_operator(rungs_case *job, const void *in, const void *out, uint64_t outputs);

/* The reference. It shares no code with the rungs, and sums floats in long double. */
void fold_reference(rungs_case *job, fold_kind kind);

/* The same for each segment, of which FOLD_TOTAL gives one result. It needs
 * settle_segmented_operator to have followed settle_operator. */
void settle_segmented_operator(rungs_case *job);
void fold_segments_reference(rungs_case *job, fold_kind kind, rungs_segments segments);

const char *diagnose_operator(const rungs_case *job, const void *expected, const void *found);

#endif
