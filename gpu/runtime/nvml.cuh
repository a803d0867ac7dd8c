// Clocks and the driver's version, from NVML. It is loaded at run time, since it comes with the
// driver; without it these report nothing.
#pragma once

extern "C" {
#include "model/backend.h"
}

void read_gpu_clock(clock_reading *reading);
bool gpu_is_throttled();
void describe_driver(text *out);
