// Each of the student's functions is a rung. They have the window built in.
#include "rungs_lab.h"

#include "mandelbrot_cpu_2.cpp"

namespace lab_adapter {

template <void Draw(uint32_t, uint32_t, uint32_t *)>
rungs_status run(const rungs_call *call) {
    Draw(call->mandelbrot.side, call->mandelbrot.limit, call->mandelbrot.counts);
    return RUNGS_OK;
}

#define PART(variable, rung_name, function)                                                        \
    const rungs_rung variable = {                                                                  \
        .problem = "mandelbrot", .name = rung_name, .run = run<function>};                         \
    RUNGS_REGISTER(variable)

PART(ilp, "cpu/my-ilp", mandelbrot_cpu_vector_ilp)
PART(multicore, "cpu/my-multicore", mandelbrot_cpu_vector_multicore)
PART(multithread, "cpu/my-multithread", mandelbrot_cpu_vector_multicore_multithread)
PART(multithread_ilp, "cpu/my-multithread-ilp", mandelbrot_cpu_vector_multicore_multithread_ilp)

} // namespace lab_adapter
