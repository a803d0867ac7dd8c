/* What the host is doing besides this run, as Linux tells it. `root` is "" but in tests. */
#ifndef RUNGS_SWEEP_CONDITIONS_H
#define RUNGS_SWEEP_CONDITIONS_H

#include "support/text.h"

/* Adds the lines of machine.txt for the memory nodes, the governor and the load. */
void describe_conditions(const char *root, text *out);

/* Adds each reason for which a CPU's times, taken now, are doubtful, unless it is there already. */
void add_doubts_now(const char *root, strings *doubts);

#endif
