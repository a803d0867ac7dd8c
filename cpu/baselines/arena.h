#ifndef RUNGS_CPU_BASELINES_ARENA_H
#define RUNGS_CPU_BASELINES_ARENA_H

#include "core/portable.h"
#include "rungs.h"

/* Calls work(context), whose parallel algorithms then have that many of oneTBB's threads. */
extern "C" rungs_status run_in_arena(int threads, void (*work)(void *), void *context)
    OFFERED_AS(run_in_arena);

#endif
