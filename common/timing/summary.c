#include "timing/summary.h"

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

summary summarise(const double *samples, size_t count) {
    double *sorted = must_calloc(count, sizeof *sorted);
    memcpy(sorted, samples, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    summary result = {sorted[0], quantile(sorted, count, 0.25), quantile(sorted, count, 0.5),
                      quantile(sorted, count, 0.75)};
    free(sorted);
    return result;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
