/* The rungs that have registered, built in or from plugins. */
#ifndef RUNGS_MODEL_LADDER_H
#define RUNGS_MODEL_LADDER_H

#include "model/problem.h"

/* The baseline that tables and marks have a column for. */
#define QUOTED_BASELINE "gpu/cub"

typedef enum side { SIDE_CPU, SIDE_GPU, SIDE_COUNT } side;

typedef struct ladder_entry {
    const rungs_rung *rung;
    int step;
    const char *source; /* its file, from the repository's root */
    int origin;         /* see model/registry.h */
} ladder_entry;

/* One entry for each name, in ladder order: the CPU's rungs and ceiling, then the GPU's. Plugins'
 * rungs follow the built-in ones by name; on a plugin's own problem, as they registered. */
typedef struct ladder {
    ladder_entry *entries;
    size_t count;
} ladder;

/* The caller frees `entries`. */
ladder ladder_of(const problem *task);

/* The rung of that name as compiled for a variant, or null if it does not cover it. */
const rungs_rung *rung_for(const problem *task, const char *name, const char *variant);
/* Lists the variants that a rung covers; adds nothing if it covers any. */
void describe_variants(const problem *task, const char *name, text *out);

/* The lowest rung that covers the variant, on the CPU if there is one. Null if there is none. */
const rungs_rung *first_rung(const problem *task, const char *variant);
/* The highest of the problem's own rungs that is not a baseline, on the CPU if there is one. */
const rungs_rung *top_rung(const problem *task);

side side_of(const rungs_rung *rung);
const char *role_of(const rungs_rung *rung);

/* Puts a baseline's name on its ladder, for no variant, until the rung itself registers. */
void hold_place(const char *problem_name, const char *name, int step, const char *source);

/* In the order of registration, so a plugin's are the last. */
size_t registered_rung_count(void);
const rungs_rung *registered_rung(size_t index);

#endif
