/* The folders that merge is given: whether they are all there, and whether they belong together. */
#ifndef RUNGS_CLUSTER_PARTS_H
#define RUNGS_CLUSTER_PARTS_H

#include "driver/cluster/shard.h"
#include "results/load.h"
#include "results/record.h"

typedef struct part {
    saved_run run; /* only its folder and its facts */
    saved_table table;
    shard which;
} part;

typedef struct parts {
    const table_kind *kind;
    part *items; /* shards are in order */
    size_t count;
    strings absent; /* folders in which nothing has begun */
} parts;

/* The caller frees them, whatever is returned. */
bool load_parts(const strings *folders, parts *all, failure *why);
void parts_free(parts *all);

/* A line for each shard that is missing or unfinished. */
strings gaps_in_parts(const parts *all);

/* Fails if they differ in hardware, plan or build, unless `may_mix`. Points out what differs. */
bool parts_belong_together(const parts *all, bool may_mix, failure *why);

/* The first part whose value for the key is not the first part's, or null. */
const part *part_that_differs(const parts *all, const char *key);

#endif
