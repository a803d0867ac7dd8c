/* Files that a problem's parameter names. rungs_problem.h declares rungs_file_parameter. */
#ifndef RUNGS_DATASETS_FILE_PARAMETER_H
#define RUNGS_DATASETS_FILE_PARAMETER_H

#include "datasets/array.h"

/* For a path that is too long to be a parameter's value: "..." and its end, by which
 * rungs_file_parameter will know it. Null if another path ends the same way. */
const char *shorten_parameter_path(const char *path, failure *why);

#endif
