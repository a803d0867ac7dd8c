#include "timing/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/alloc.h"

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double share) {
    double place = share * (double)(count - 1);
    size_t below = (size_t)place, above = below + (below + 1 < count);
    return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}

static double *sorted_copy(const double *samples, size_t count) {
    double *sorted = must_calloc(count, sizeof *sorted);
    memcpy(sorted, samples, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    return sorted;
}

summary summarise(const double *samples, size_t count) {
    double *sorted = sorted_copy(samples, count);
    summary result = {sorted[0], quantile(sorted, count, 0.25), quantile(sorted, count, 0.5),
                      quantile(sorted, count, 0.75)};
    free(sorted);
    return result;
}

estimate estimate_median(const double *samples, size_t count) {
    double *sorted = sorted_copy(samples, count);
    /* The number of samples below the true median is binomial, with a deviation of sqrt(n) / 2. */
    size_t outside = (size_t)fmax(0, (double)count / 2 - 0.98 * sqrt((double)count) - 0.5);
    estimate median = {sorted[outside], quantile(sorted, count, 0.5), sorted[count - 1 - outside]};
    free(sorted);
    return median;
}

double precision_of_median(const double *samples, size_t count) {
    if (count < 5)
        return INFINITY;
    estimate median = estimate_median(samples, count);
    return fmax(median.value - median.low, median.high - median.value) / median.value;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
