/* Every kind of parallelism together: the widest vectors, k of them in flight, on every core, with
 * strips claimed as threads come free.
 *
 * Work s, depth s/(pwk). What is left between it and the ceiling is lanes that have escaped, and
 * the comparing and counting that the nine operations of a step leave out. */
#include "cpu/mandelbrot/team.h"

static rungs_status run(const rungs_call *call) {
    return paint_with_team(call, rungs_knob_value(call, "vectors"));
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/tuned",
    .idea = "The widest vectors, several in flight, on every core, with the load balanced.",
    .work = "s",
    .depth = "s/(pwk)",
    .knobs = {RUNGS_KNOB_THREADS, KNOB_VECTORS(4), KNOB_PARTITION(dynamic)},
    .run = run,
};
RUNGS_REGISTER(rung)
