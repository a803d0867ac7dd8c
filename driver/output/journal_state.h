/* What a journal knows of its work and of its folder. */
#ifndef RUNGS_OUTPUT_JOURNAL_STATE_H
#define RUNGS_OUTPUT_JOURNAL_STATE_H

#include "driver/cluster/placement.h"
#include "driver/sweep/sweep.h"
#include "results/record.h"
#include "results/standing.h"

/* A piece of the work is a case, or for grade a file. */
typedef struct journal {
    const table_kind *kind;
    const arguments *given;
    placement where;
    strings columns;

    /* This shard's pieces: one of the two, and where each lies in the whole. */
    const plan *cases;
    strings files;
    counts places;

    uint64_t fingerprint; /* of the whole */
    text machine, ladders;
    bool has_gpu, times_the_cpu;

    record saved; /* not open without --out */
    size_t pieces_done;
    standing reached;
    strings doubts;
} journal;

#endif
