/* The limits of the buckets into which a long input is cut. */
#ifndef RUNGS_CPU_SORT_SPLITTERS_H
#define RUNGS_CPU_SORT_SPLITTERS_H

#include "cpu/sort/ranks.h"

enum { MOST_BUCKETS = 256 };

typedef struct splitters {
    int count;
    elem least[MOST_BUCKETS]; /* each bucket's least rank. They rise from 0 */
} splitters;

static inline elem most_in_bucket(const splitters *limits, int bucket) {
    return bucket + 1 < limits->count ? limits->least[bucket + 1] - 1 : LAST_RANK;
}

/* Such a bucket needs no sorting. */
static inline bool holds_one_rank(const splitters *limits, int bucket) {
    return limits->least[bucket] == most_in_bucket(limits, bucket);
}

/* A rank that is chosen twice is followed by the next rank, which leaves it alone in its bucket. */
static inline void choose_splitters(splitters *limits, const elem *sorted_sample, int wanted,
                                    uint64_t step) {
    limits->count = 1;
    limits->least[0] = 0;
    for (int i = 1; i < wanted; i++) {
        elem rank = sorted_sample[(uint64_t)i * step], last = limits->least[limits->count - 1];
        if (rank > last || (rank == last && last != LAST_RANK))
            limits->least[limits->count++] = rank + (rank == last);
    }
}

/* A key's bucket is the number of buckets whose greatest rank it passes. Those ranks form a search
 * tree, in which node 1 is the root, and node i has the children 2i and 2i + 1. */
typedef struct splitter_tree {
    int levels;
    elem nodes[MOST_BUCKETS];
} splitter_tree;

static inline void plant_tree(splitter_tree *tree, const splitters *limits) {
    tree->levels = bit_length((uint64_t)limits->count - 1);
    int leaves = 1 << tree->levels;
    for (int i = 1; i < leaves; i++)
        tree->nodes[(leaves + i) >> (__builtin_ctz((unsigned)i) + 1)] =
            i < limits->count ? limits->least[i] - 1 : LAST_RANK;
}

#endif
