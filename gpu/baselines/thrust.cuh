// Makes one Thrust implementation into two rungs that share its instantiations: gpu/thrust, which
// allocates and waits as Thrust does by default, and gpu/thrust-cached, which does neither.
#pragma once

#include <thrust/system/cuda/execution_policy.h>

#include "gpu/baselines/thrust_memory.cuh"

using ThrustPolicy = decltype(thrust::cuda::par_nosync(std::declval<ThrustMemory &>()).on(nullptr));
using ThrustWork = void(const ThrustPolicy &policy, const rungs_call *call);

inline rungs_status run_thrust(ThrustWork *work, const rungs_call *call, bool cached) {
    ThrustMemory memory(cached);
    try {
        work(thrust::cuda::par_nosync(memory).on(call->stream), call);
    } catch (const std::bad_alloc &) {
        return RUNGS_OUT_OF_MEMORY;
    } catch (const std::exception &) {
        return RUNGS_DEVICE_ERROR;
    }
    return cached ? RUNGS_OK : status_of(cudaStreamSynchronize(call->stream));
}

template <ThrustWork *work, bool CACHED>
rungs_rung thrust_rung(rungs_rung rung) {
    rung.name = CACHED ? "gpu/thrust-cached" : "gpu/thrust";
    rung.idea = CACHED ? "The same Thrust calls, with memory kept between them and no final wait."
                       : rung.idea;
    rung.flags |= RUNGS_BASELINE;
    rung.run = [](const rungs_call *call) { return run_thrust(work, call, CACHED); };
    return rung;
}

// A function's statics, because registration runs before a file's own objects are constructed.
#define REGISTER_THRUST_RUNGS(work, description)                                                   \
    __attribute__((constructor)) static void register_thrust_rungs() {                             \
        static const rungs_rung both[] = {thrust_rung<work, false>(description),                   \
                                          thrust_rung<work, true>(description)};                   \
        for (const rungs_rung &rung : both)                                                        \
            rungs_register(RUNGS_PLUGIN_VERSION, &rung, RUNGS_STEP, RUNGS_SOURCE);                 \
    }
