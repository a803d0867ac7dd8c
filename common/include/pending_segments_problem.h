/* An addition to rungs_problem.h, after rungs_set_range_parameter. */
#ifndef RUNGS_PENDING_SEGMENTS_PROBLEM_H
#define RUNGS_PENDING_SEGMENTS_PROBLEM_H

#include "rungs_problem.h"

/* BEGIN */
/* The numbers in the file that a parameter names, in any format that --data takes, or null if the
 * case is refused. They have one of `types`, a set of RUNGS_TYPE_BIT where 0 means any. The file is
 * read once and kept, so solve() may ask again. */
RUNGS_API const rungs_array *rungs_file_parameter(const rungs_case *job, const char *name,
                                                  unsigned types);
/* END */

#endif
