/* A slide is read from afar and in seconds, so it holds fewer lines than a page. */
#ifndef RUNGS_PLOTS_KINDS_SLIDE_H
#define RUNGS_PLOTS_KINDS_SLIDE_H

#include "plots/chart.h"
#include "results/rows.h"

/* If the chart, drawn from these rows, has too many lines: the rows of the rungs that tell most of
 * its story. Otherwise none. */
rows rows_for_slide(const chart *crowded, rows from);

/* Names, in a subtitle that starts with `opening`, the rungs that have a time in `all` and no row
 * in `kept`. */
void note_missing_rungs(chart *drawn, const char *opening, rows all, rows kept);

#endif
