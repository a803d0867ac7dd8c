/* Instruction-level parallelism: k vectors step in the same loop (step_vectors in kernel.c), so
 * that the core has independent work while each waits for its last result.
 *
 * Work s plus the idle lanes, depth s/(8k). Latency gives way to the number of arithmetic units as
 * the limit, until the vectors no longer fit in the sixteen registers. */
#include "cpu/mandelbrot/kernel.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    int vectors = rungs_knob_value(call, "vectors");
    for (uint64_t strip = 0; strip * vectors < call->mandelbrot.side; strip++)
        strip_loop_avx2.paint(&call->mandelbrot, strip, vectors);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/avx2-ilp",
    .idea = "Keep several independent vectors in flight, to hide the latency of a step.",
    .work = "s",
    .depth = "s/(8k)",
    .knobs = {KNOB_VECTORS(4)},
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
