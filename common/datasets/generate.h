/* Seeded data, the same on every machine and at every thread count. See docs/datasets.md. */
#ifndef RUNGS_DATASETS_GENERATE_H
#define RUNGS_DATASETS_GENERATE_H

#include "datasets/array.h"

/* What a problem wants of its samples. */
typedef struct sample_shape {
    value_type type;
    int channels;
    bool has_range; /* if not, integers span their type and floats [0, 1) */
    double lo, hi;
    bool odd_multipliers; /* every other value is made odd, starting with the first */
} sample_shape;

typedef struct generator_info {
    const char *name;
    const char *argument; /* such as "P" in keep:P, or null */
    const char *help;
} generator_info;

/* Null past the last. */
const generator_info *generator_at(size_t index);

/* Such as "keep:P". */
short_text generator_usage(const generator_info *info);

/* Whether the text before any colon is a generator's name. */
bool names_generator(const char *data);

/* Checks a generator's argument, and that it can make this type. */
bool generator_is_usable(const char *data, value_type type, failure *why);

/* A half-open range that holds every finite sample made when no range is asked for. */
void generator_range(const char *data, value_type type, double *lo, double *hi);

/* `data` must be usable. */
void generate(const char *data, uint64_t seed, const sample_shape *shape, void *values,
              uint64_t count);

#endif
