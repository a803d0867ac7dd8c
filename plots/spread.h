/* How one rung does over many unlike cases, such as a survey's. */
#ifndef RUNGS_PLOTS_SPREAD_H
#define RUNGS_PLOTS_SPREAD_H

#include "plots/label.h"
#include "results/rows.h"

/* A case is large if it counts 2^28 or more. Below that, fixed costs and caches blur the ceiling.
 */
typedef enum yardstick {
    OF_CEILING_LARGE,
    OF_CEILING_SMALL,
    AGAINST_BASELINE,
    YARDSTICKS
} yardstick;

typedef struct spread {
    rows cases;     /* at the rung's best setting, and the worst first; the caller frees them */
    double typical; /* the median */
} spread;

bool is_survey(const saved_run *run);

/* The cases that have no such figure are left out. */
spread spread_of(const saved_run *run, rows rung, yardstick by);

double figure_by(const saved_row *row, yardstick by);
label yardstick_figure(double figure, yardstick by);
label yardstick_name(const saved_row *any, yardstick by);

/* Adds the command that runs the row's case again. */
void add_rerun_command(text *out, const saved_run *run, const saved_row *row);

#endif
