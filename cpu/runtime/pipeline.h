/* One trip through memory for a problem in which each output depends on all the input before it.
 *
 * Workers claim chunks in order. A worker summarises a chunk, publishes the summary and leaves the
 * chunk in its L2 cache. PIPELINE_DEPTH turns later the summaries of all earlier chunks are in, and
 * it finishes the chunk from the cache while it prefetches the one that it has just claimed. What
 * `finish` leaves of that lookahead goes on to `summarise`, so that memory is busy in both stages.
 */
#ifndef RUNGS_CPU_PIPELINE_H
#define RUNGS_CPU_PIPELINE_H

#include "cpu/runtime/lookahead.h"

/* What later chunks need to know of a stretch of input. */
typedef struct summary {
    uint64_t total;       /* a count; a scan keeps its carry's bytes from here on */
    uint64_t first, last; /* positions, where an item can straddle chunks */
} summary;

/* What `summarise` leaves for the same chunk's `finish`. */
typedef struct chunk_notes {
    uint64_t words[8 + CHUNK_BYTES / CACHE_LINE / 64]; /* enough for a bit a line */
} chunk_notes;

typedef struct pipeline_stages {
    summary (*summarise)(const void *job, span chunk, chunk_notes *notes, lookahead ahead);
    /* Called once for each chunk, in order, with the summary of everything before it. */
    summary (*join)(summary before, summary chunk);
    /* Writes the chunk's output, and returns what join would have. A lone worker does not
     * summarise, and has no notes. */
    summary (*finish)(const void *job, span chunk, summary before, const chunk_notes *notes,
                      lookahead *ahead);
    /* Set where that is true only up to rounding. The chunks are then joined even on one thread,
     * so that the answer is the same on any number. */
    bool rounds;
} pipeline_stages;

typedef struct pipeline {
    const pipeline_stages *stages;
    const void *job;
    const void *in;
    uint64_t n;
    size_t element_bytes;
    summary of_nothing;
} pipeline;

/* Returns the summary of the whole input. Small inputs use fewer threads than are allowed. */
summary pipeline_run(const pipeline *plan, int threads) OFFERED_AS(pipeline_run);

#endif
