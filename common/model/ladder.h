/* The rungs that have registered, built in or from plugins. */
#ifndef RUNGS_MODEL_LADDER_H
#define RUNGS_MODEL_LADDER_H

#include "model/problem.h"

typedef enum side { SIDE_CPU, SIDE_GPU, SIDE_COUNT } side;

typedef struct ladder_entry {
    const rungs_rung *rung;
    int step;
    const char *source; /* its file, from the repository's root */
} ladder_entry;

/* One entry for each name, in ladder order: the CPU's rungs and ceiling, then the GPU's. */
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

side side_of(const rungs_rung *rung);
const char *role_of(const rungs_rung *rung);

/* In the order of registration, so a plugin's are the last. */
size_t registered_rung_count(void);
const rungs_rung *registered_rung(size_t index);
/* False, once, if a rung has been turned away since the last call. */
bool registrations_succeeded(failure *why);

#endif
