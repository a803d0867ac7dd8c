/* Multithreading: more threads than cores, with the same code as cpu/pthreads.
 *
 * Work s, depth s/(pw). A core that runs two threads at once fills one's waits with the other's
 * work. Threads beyond those that the hardware runs only take turns: that hides no latency, but it
 * does even out bands of unequal cost. */
#include "cpu/mandelbrot/team.h"

static rungs_status run(const rungs_call *call) {
    return paint_with_team(call, 1);
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/multithread",
    .idea = "Run more threads than there are cores.",
    .work = "s",
    .depth = "s/(pw)",
    .knobs = {{"threads", "CPU threads", "1-256", "4*cores"}, KNOB_PARTITION(interleaved)},
    .run = run,
};
RUNGS_REGISTER(rung)
