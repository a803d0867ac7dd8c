/* Panels with a line for each rung, which most kinds of chart are made of. */
#ifndef RUNGS_PLOTS_KINDS_CURVES_H
#define RUNGS_PLOTS_KINDS_CURVES_H

#include "plots/axis.h"
#include "plots/kinds/sides.h"

/* The most rungs that a panel can name. */
enum { MOST_LINES = 15, MOST_BARS = 18 };

/* Drops the slowest rungs past `most`, baselines and ceilings last. */
void keep_fastest(groups *rungs, size_t most);

/* The rows by rung, in ladder order. If some had to be dropped, the chart says so. */
groups rungs_that_fit(rows from, size_t most, chart *drawn);

/* For each value of the field, the fastest row that has a time: a rung's best setting counts.
 * Numbers come in rising order, and words as they were run. */
rows best_along(rows from, size_t field);

/* The same along the sizes, less those right beside a power of two. They would only blur its
 * marker, and the awkward chart shows them. */
rows best_by_size(rows from);

/* How many values of the field have a time; an empty field is no value. */
size_t count_values(rows from, size_t field);

/* The side's timed rows. A rung that was swept at only some points keeps to the setting that it has
 * at the others, or the sweep's gain would pass for an effect of the axis. A ceiling is
 * always the fastest that was seen. */
rows like_for_like(const slice *from, bool gpu);

/* A field's number, also after the name of a family of values (keep:50). */
bool number_in(const saved_row *row, size_t field, double *value);

/* "keep" for keep:50, and nothing for a value without both parts. */
label family_of(const saved_row *row, size_t field);
strings families_in(rows from, size_t field);
rows rows_of_family(rows from, size_t field, const char *family);

/* With the rung's colour and marker. Baselines are dashed and ceilings broad. */
series *add_rung_series(panel *to, const saved_row *row);

point time_point(double x, const saved_row *row);
point throughput_point(double x, const saved_row *row);

/* `reference` over the row's time. */
point speed_point(double x, const saved_row *row, double reference);

/* A bar for the rung of `row`, as long as the best of its settings, or with the reason for none. */
series *add_bar(panel *to, const saved_row *row, rows settings);

/* Null if none is within this factor of n. */
const saved_row *nearest_power_of_two(rows sizes, uint64_t n, double factor);

/* Of one rung in one case. If some knob differs in every row, the others only followed it, as when
 * a race picks a ceiling's method afresh for each number of threads. */
field_set swept_knobs(const saved_run *run, rows settings);

label knob_title(const char *knob);

void fit_bars(panel *shown, const saved_row *any, double longest);
/* From 0, or on a logarithmic scale if the longest bar is over `span` times the shortest. */
void fit_visible_bars(panel *shown, const saved_row *any, double span);
void fit_size_axis(panel *shown);
void fit_time(panel *shown);
void fit_throughput(panel *shown, const saved_row *any, bool may_be_logarithmic);

#endif
