// Each of the student's launchers is a rung. They have the window built in.
#include "rungs_lab.h"

#include "mandelbrot_gpu_2.cu"

namespace lab_adapter {

template <void Launch(uint32_t, uint32_t, uint32_t *)>
rungs_status run(const rungs_call *call) {
    Launch(call->mandelbrot.side, call->mandelbrot.limit, call->mandelbrot.counts);
    return RUNGS_OK;
}

#define PART(variable, rung_name, launcher)                                                        \
    const rungs_rung variable = {                                                                  \
        .problem = "mandelbrot", .name = rung_name, .run = run<launcher>};                         \
    RUNGS_REGISTER(variable)

PART(ilp, "gpu/my-ilp", launch_mandelbrot_gpu_vector_ilp)
PART(multicore, "gpu/my-multicore", launch_mandelbrot_gpu_vector_multicore)
PART(single_sm, "gpu/my-single-sm", launch_mandelbrot_gpu_vector_multicore_multithread_single_sm)
PART(full, "gpu/my-full", launch_mandelbrot_gpu_vector_multicore_multithread_full)
PART(full_ilp, "gpu/my-full-ilp", launch_mandelbrot_gpu_vector_multicore_multithread_full_ilp)

} // namespace lab_adapter
