// The card's own record of a job, through CUPTI.
#pragma once

#include "gpu/runtime/timer.cuh"

extern "C" {
#include "results/counters.h"
}

void count_on_gpu(timed_job *job, counters *found);

// Its two halves. The first needs no special rights. Each fails with what the user can do about it.
bool trace_launches(timed_job *job, counters *found, failure *why);
bool read_hardware_counters(timed_job *job, counters *found, failure *why);
