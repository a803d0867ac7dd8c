/* The headers that users give as a parameter's value, such as --op FILE.h. */
#ifndef RUNGS_VARIANTS_HEADERS_H
#define RUNGS_VARIANTS_HEADERS_H

#include "model/problem.h"

bool names_header(const char *value);

/* Compiles and vets the header, once. The case gets its facts and its variant, whose name changes
 * with its contents, and the parameter gets the file's name. */
bool attach_header(bench_case *job, const parameter *declared, const char *path, failure *why);

/* Null if the variant is not a header's. */
const char *header_of_variant(const char *variant);

#endif
