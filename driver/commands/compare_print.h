/* The output of rungs compare. */
#ifndef RUNGS_COMMANDS_COMPARE_PRINT_H
#define RUNGS_COMMANDS_COMPARE_PRINT_H

#include "results/pairing.h"

typedef struct comparison {
    const saved_run *reference, *subject; /* the same run, if a rung is the reference */
    const char *against;                  /* that rung, or null */
    pairings pairs;
    double drift; /* the most that was allowed for, as a log ratio */
} comparison;

/* What a reader should know first: how the machines differ, and whether they were noisy. */
strings comparison_notes(const comparison *made);

void print_comparison(const comparison *made);
void print_comparison_csv(const comparison *made);

#endif
