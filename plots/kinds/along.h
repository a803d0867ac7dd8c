/* A panel whose horizontal axis is any field: a knob, a parameter or the dataset. */
#ifndef RUNGS_PLOTS_KINDS_ALONG_H
#define RUNGS_PLOTS_KINDS_ALONG_H

#include "plots/kinds/curves.h"

/* The values that a field takes in some rows, each with its place on an axis. */
typedef struct scale {
    size_t field;
    rows values; /* a row for each, in the axis's order */
    bool numeric;
} scale;

/* Rows to which the field does not apply are ignored. Words are categories, as are numbers if
 * `as_categories`. The caller frees scale.values. */
scale scale_of(rows timed, size_t field, bool as_categories, chart *drawn);

/* False if the row's value is not on the scale. */
bool place_on(const scale *along, const saved_row *row, double *x);

void fit_scale(axis *fitted, const scale *along, label title);

/* One rung's rows in one case, with every knob but `axes` held at one setting: the fastest of those
 * that cover most of the axes. The chart says which, if there was a choice. */
rows hold_other_knobs(const saved_run *run, rows rung, field_set axes, chart *drawn);

/* Adds a line for each rung, through its best row at each value, in the order of the rungs. */
void add_lines_along(panel *shown, const groups *rungs, const scale *along,
                     point (*point_of)(double x, const saved_row *row));

/* Adds a flat line for a rung that the field does not apply to, such as a ceiling. */
void add_flat_line(panel *shown, const saved_row *row, point level);

/* A panel of throughput for these rows, with its vertical axis still to be fitted. Null
 * if they have fewer than two values. */
panel *add_panel_along(chart *drawn, rows timed, size_t field, label title, bool as_categories);

/* Such a panel for each side, or for both if the rungs are few, complete. */
void add_throughput_along(chart *drawn, const slice *from, label title, bool as_categories);

#endif
