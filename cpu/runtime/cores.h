/* The cores that the process was given. */
#ifndef RUNGS_CPU_CORES_H
#define RUNGS_CPU_CORES_H

#include <sched.h>

#include "core/cgroup.h"

typedef struct core_set {
    cpu_set_t bits[8]; /* room for the 8,192 processors that Linux can have */
} core_set;

/* Those on which the calling thread or the main thread may run. Where an OpenMP runtime has bound
 * one of them to a place, all of its places count. */
core_set cores_given(void);

/* How many those are, or fewer if a CPU quota (rounded up) says so. At least 1. */
int cores_allowed(cgroups groups);

#endif
