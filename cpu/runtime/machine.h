/* The processor as the timing needs to know it: its name, its caches, and who is running on it. */
#ifndef RUNGS_CPU_MACHINE_H
#define RUNGS_CPU_MACHINE_H

#include <stdint.h>

#include "support/text.h"

/* Adds the CPU's lines of machine.txt. */
void describe_cpu(text *out);

/* 0 if the system does not say. */
uint64_t last_level_cache_bytes(void);

void flush_from_caches(const void *memory, uint64_t bytes);

/* The pool, OpenMP and oneTBB all spin for a while after their work, and would slow whichever rung
 * is timed next. Gives up after a fifth of a second. */
void wait_for_other_threads_to_park(void);

/* A count that rises whenever another thread of this process has run and parked again. */
long sleeps_of_other_threads(void);

#endif
