/* Ranges and ticks that read well. They are chosen here so that every output format has the same.
 */
#ifndef RUNGS_PLOTS_AXIS_H
#define RUNGS_PLOTS_AXIS_H

#include "plots/chart.h"

typedef struct extent {
    double low, high;
} extent;

/* Of the panel's points and its level. Whiskers do not count: one outlier would flatten the rest.
 */
extent x_extent(const panel *shown);
extent y_extent(const panel *shown);

/* 0 at the low end of the axis, and 1 at the high end. */
double share_along(const axis *shown, double at);

/* From 0, in round steps. */
void fit_linear(axis *fitted, double high, const char *suffix);

/* For positive values: plain numbers, or with `seconds` times that carry their unit. */
void fit_logarithmic(axis *fitted, extent values, bool seconds);

/* For bars, which start at a power of ten well below the shortest. */
void fit_decades(axis *fitted, extent lengths);

/* Ticks at powers of two. */
void fit_sizes(axis *fitted, extent sizes);

/* Around the ticks that the axis already has: one at 0, 1, ... for each category, or else one at
 * each measured value, on a logarithmic scale if they grow by ratios. */
void fit_categories(axis *fitted);
void fit_values(axis *fitted);
void fit_values_evenly(axis *fitted);

#endif
