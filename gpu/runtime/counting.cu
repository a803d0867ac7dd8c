#include "gpu/runtime/counting.cuh"

#include <cstdio>

namespace {

double attribute(cudaDeviceAttr which) {
    int device = 0, value = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&value, which, device);
    return value > 0 ? value : NAN;
}

} // namespace

#ifndef RUNGS_CUPTI_NAME
bool trace_launches(timed_job *, counters *, failure *why) {
    return fail(why,
                "this build has no CUPTI; build with a toolkit of CUDA 12.6 or later that has it");
}

bool read_hardware_counters(timed_job *job, counters *found, failure *why) {
    return trace_launches(job, found, why);
}
#endif

void count_on_gpu(timed_job *job, counters *found) {
    // Clocks are in kHz, and memory moves its bus's bits on both edges of its clock.
    double *of = found->of;
    of[COUNTED_UNITS] = attribute(cudaDevAttrMultiProcessorCount);
    of[COUNTED_PEAK_BYTES] = 2e3 * attribute(cudaDevAttrMemoryClockRate) *
                             attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
    of[COUNTED_PEAK_INSTRUCTIONS] =
        1e3 * attribute(cudaDevAttrClockRate) * SCHEDULERS_IN_AN_SM * of[COUNTED_UNITS];

    failure why;
    const char *lost = !trace_launches(job, found, &why)          ? "launches and counters"
                       : read_hardware_counters(job, found, &why) ? nullptr
                       : isnan(of[COUNTED_INSTRUCTIONS])          ? "hardware counters"
                                                                  : "remaining counters";
    if (lost)
        snprintf(found->missing, sizeof found->missing, "the GPU's %s are missing: %.260s", lost,
                 why.message);
}
