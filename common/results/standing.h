/* What the rows of a run, a check or a grading come to. */
#ifndef RUNGS_RESULTS_STANDING_H
#define RUNGS_RESULTS_STANDING_H

#include "results/cells.h"

typedef struct standing {
    size_t passed, failed, skipped;
    size_t ceilings_passed, ceilings_skipped; /* among those */
} standing;

void count_status(standing *so_far, const char *status, const char *role);
/* A record of results.csv, checks.csv or grades.csv. */
void count_record(standing *so_far, named_record line);

/* EXIT_RUNG_FAILED if a row failed, or, with a complaint, if everything was skipped. Having had
 * nothing to do is no failure. */
int status_of_standing(const standing *reached);

#endif
