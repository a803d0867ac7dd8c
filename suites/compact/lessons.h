/* The steps of compaction, which run-length encoding takes too. */
#ifndef RUNGS_SUITES_COMPACT_LESSONS_H
#define RUNGS_SUITES_COMPACT_LESSONS_H

#include "suites/scan/lessons.h"

cell_row *add_plain_input(trace *run, const exercise *asked);

/* With `starts`, flags the elements that differ from the one before; else the non-zero ones. */
cell_row *flag(trace *run, cell_row *in, bool starts);

/* Stores each flagged element at its rank less `bias`. With no `in`, stores its index. */
cell_row *scatter(trace *run, const char *name, cell_row *in, const cell_row *flags,
                  cell_row *ranks, int bias);

#endif
