/* A case's keys: the first column of its file, or made to change where --segments says. */
#ifndef RUNGS_SUITES_REDUCE_BY_KEY_KEYS_H
#define RUNGS_SUITES_REDUCE_BY_KEY_KEYS_H

#include "rungs_problem.h"

/* For settle(): completes --keys and --segments, or refuses the case. A row of a file has `width`
 * numbers. */
bool settle_keys(rungs_case *job, int width, rungs_type *type);

/* For solve(). A table's other columns go to `values`. */
void generate_keys(rungs_case *job, rungs_buffer *keys);
void split_table(const rungs_buffer *table, rungs_buffer *keys, rungs_buffer *values);

static inline uint64_t key_at(const rungs_buffer *keys, uint64_t index) {
    return keys->type == RUNGS_U64 ? ((const uint64_t *)keys->values)[index]
                                   : ((const uint32_t *)keys->values)[index];
}

static inline void put_key(rungs_buffer *keys, uint64_t index, uint64_t key) {
    if (keys->type == RUNGS_U64)
        ((uint64_t *)keys->values)[index] = key;
    else
        ((uint32_t *)keys->values)[index] = (uint32_t)key;
}

#endif
