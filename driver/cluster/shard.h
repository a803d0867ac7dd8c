/* One of the N parts into which --shard splits a command's work. */
#ifndef RUNGS_CLUSTER_SHARD_H
#define RUNGS_CLUSTER_SHARD_H

#include "support/numbers.h"

enum { MOST_SHARDS = 100000 };

typedef struct shard {
    size_t index, count; /* the index counts from 1; both are 0 for work that is not split */
} shard;

/* Reads I/N. Null and "" are no shard. */
bool parse_shard(const char *typed, shard *which, failure *why);
short_text format_shard(shard which);

/* The places, in rising order, of the pieces of work that fall to this shard. The longest piece
 * goes first, each to the shard that has least so far. The caller frees the items. */
counts places_in_shard(shard which, const uint64_t *lengths, size_t count);

#endif
