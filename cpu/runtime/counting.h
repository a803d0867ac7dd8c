/* The processor's counters, through perf_event_open, over all of the process's threads. */
#ifndef RUNGS_CPU_COUNTING_H
#define RUNGS_CPU_COUNTING_H

#include "model/backend.h"

/* `measure` is the backend's own, so that the counted call finds the caches as a timed one does. */
void count_on_cpu(const timed_job *job, double (*measure)(timed_job *job), struct counters *found);

#endif
