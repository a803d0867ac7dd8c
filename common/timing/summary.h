/* Order statistics of samples, and the clock. */
#ifndef RUNGS_TIMING_SUMMARY_H
#define RUNGS_TIMING_SUMMARY_H

#include <stddef.h>

typedef struct summary {
    double min, q1, median, q3;
} summary;

/* Quartiles interpolate between samples, of which there must be at least one. */
summary summarise(const double *samples, size_t count);

/* How far the 95% confidence interval of the median reaches from it, as a share of the median. It
 * lies between two of the samples, whatever their distribution; with under five it is infinite. */
double precision_of_median(const double *samples, size_t count);

typedef struct estimate {
    double low, value, high;
} estimate;

/* The median, and the ends of that interval. */
estimate estimate_median(const double *samples, size_t count);

/* Monotonic seconds, comparable between processes. */
double seconds_now(void);

#endif
