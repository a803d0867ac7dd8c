/* Order statistics of samples, and the clock. */
#ifndef RUNGS_TIMING_SUMMARY_H
#define RUNGS_TIMING_SUMMARY_H

#include <stddef.h>

typedef struct summary {
    double min, q1, median, q3;
} summary;

/* Quartiles interpolate between samples, of which there must be at least one. */
summary summarise(const double *samples, size_t count);

/* Monotonic seconds, comparable between processes. */
double seconds_now(void);

#endif
