/* Panels with a line for each rung, which most kinds of chart are made of. */
#ifndef RUNGS_PLOTS_KINDS_CURVES_H
#define RUNGS_PLOTS_KINDS_CURVES_H

#include "plots/axis.h"
#include "plots/kinds/slice.h"

/* The most rungs that a panel can name. */
enum { MOST_LINES = 15 };

/* The rows by rung, in ladder order. Past `most` rungs, the slowest that are not baselines or
 * ceilings are dropped, and the chart says so. */
groups rungs_that_fit(rows from, size_t most, chart *drawn);

/* For each value of the field, the fastest row that has a time: a rung's best setting counts.
 * Numbers come in rising order, and words as they were run. */
rows best_along(rows from, size_t field);

/* A field's number, also at the end of a dataset's name (keep:50). */
bool number_in(const saved_row *row, size_t field, double *value);

/* With the rung's colour and marker. Baselines are dashed and ceilings dotted. */
series *add_rung_series(panel *to, const saved_row *row);

point time_point(double x, const saved_row *row);
point throughput_point(double x, const saved_row *row);

/* `reference` over the row's time. */
point speed_point(double x, const saved_row *row, double reference);

void fit_time(panel *shown);
void fit_throughput(panel *shown, const saved_row *any, bool may_be_logarithmic);

#endif
