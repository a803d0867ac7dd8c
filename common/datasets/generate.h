/* Seeded data, the same on every machine and at every thread count. See
 * docs/benchmarking/datasets.md. rungs_problem.h declares rungs_generate. */
#ifndef RUNGS_DATASETS_GENERATE_H
#define RUNGS_DATASETS_GENERATE_H

#include "datasets/array.h"

typedef struct generator_info {
    const char *name;
    const char *argument; /* such as "P" in keep:P, or null */
    const char *help;
    const char *surveyed; /* the span from which a survey draws the argument */
    /* Left out of a survey that names no generators, so that a seed keeps the cases that it had. */
    bool surveyed_if_named;
} generator_info;

/* Null past the last. */
const generator_info *generator_at(size_t index);

/* Such as "keep:P". */
short_text generator_usage(const generator_info *info);

/* Whether the text before any colon is a generator's name. */
bool names_generator(const char *data);

/* Checks a generator's argument, and that it can make this type. */
bool generator_is_usable(const char *data, rungs_type type, failure *why);

#endif
