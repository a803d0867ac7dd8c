/* cpu/pthreads in one directive. Each partition is one of OpenMP's schedules.
 *
 * Work s, depth s/(pw) if the load is even. */
#include <omp.h>

#include "cpu/mandelbrot/kernel.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_mandelbrot_args *image = &call->mandelbrot;
    partition how = (partition)rungs_knob_value(call, "partition");
    /* A chunk of 0 rows means one even share for each thread. */
    omp_set_schedule(how == PARTITION_DYNAMIC ? omp_sched_dynamic : omp_sched_static,
                     how == PARTITION_BANDS ? 0 : 1);
#pragma omp parallel for schedule(runtime) num_threads(threads_of(call))
    for (uint32_t row = 0; row < image->side; row++)
        ISA_BEST(strip_loop)->paint(image, row, 1);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/openmp",
    .idea = "One OpenMP directive shares out the rows.",
    .work = "s",
    .depth = "s/(pw)",
    .knobs = {RUNGS_KNOB_THREADS, KNOB_PARTITION(dynamic)},
    .run = run,
};
RUNGS_REGISTER(rung)
