/* Times the contenders of a case that have passed their check. */
#ifndef RUNGS_SWEEP_MEASURE_H
#define RUNGS_SWEEP_MEASURE_H

#include "driver/sweep/runner.h"

/* A slow rung takes fewer samples, unless --samples fixes the number. */
int samples_for(const sweep *settings, double seconds_a_call);

/* Leaves each pending runner with its samples, or with a verdict. */
void measure_case(const sweep *settings, const planned_case *planned, runner *runners);

#endif
