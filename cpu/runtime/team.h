/* How many threads a job gets. Waking one takes some 20 microseconds, and whether that pays depends
 * on the kernel, the data and the cache, not on the size alone. So the caller starts a mid-sized
 * job by itself, and calls for help if its own pace says that enough is left. */
#ifndef RUNGS_CPU_TEAM_H
#define RUNGS_CPU_TEAM_H

#include "core/portable.h"

typedef struct piecework {
    void (*do_piece)(void *context, uint64_t index);
    void *context;
    uint64_t pieces;
    uint64_t bytes; /* that the whole job moves, roughly */
} piecework;

typedef struct team {
    int workers;
    uint64_t done; /* the first pieces, which the caller did in order to time them */
} team;

/* At most pool_threads(threads). */
team team_for(const piecework *job, int threads);

/* Does every piece, on a team whose workers claim them in order. */
void team_share(const piecework *job, int threads) OFFERED_AS(team_share);

#endif
