#include "timing/stopwatch.h"

#include "timing/summary.h"

/* A gap still counts for something, so that a limit is reached however busy the machine is. */
static const double LONGEST_GAP = 0.25, WORTH_OF_A_GAP = 0.05;

double read_stopwatch(stopwatch *watch) {
    double now = seconds_now(), gap = watch->last_read > 0 ? now - watch->last_read : 0;
    watch->last_read = now;
    watch->total += gap > LONGEST_GAP ? WORTH_OF_A_GAP : gap;
    return watch->total;
}
