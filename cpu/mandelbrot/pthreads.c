/* Multicore parallelism: a thread on each of p cores paints rows, one vector at a time (team.c).
 *
 * Work s, depth s/(pw) if the load is even. Rows differ a great deal in cost, so with a band for
 * each thread the unluckiest sets the time. Interleaving the rows evens that out, and so does
 * letting each thread claim the next row when it is free. */
#include "cpu/mandelbrot/team.h"

static rungs_status run(const rungs_call *call) {
    return paint_with_team(call, 1);
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/pthreads",
    .idea = "A thread on each core paints its share of the rows, a vector at a time.",
    .work = "s",
    .depth = "s/(pw)",
    .knobs = {RUNGS_KNOB_THREADS, KNOB_PARTITION(interleaved)},
    .run = run,
};
RUNGS_REGISTER(rung)
