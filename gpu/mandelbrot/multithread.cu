// Multicore and multithreading together: every SM holds as many warps as it can (team.cu).
//
// Work s, depth s/threads. The schedulers are now always busy, so what limits it is what they spend
// their cycles on: a test and a branch for every step, and lanes that have already escaped.
#include "gpu/mandelbrot/team.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block");
    return paint_with_team(call, resident_blocks(block), block / WARP);
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/multithread",
    .idea = "Fill every SM with as many warps as it holds.",
    .work = "s",
    .depth = "s/threads",
    .knobs = {RUNGS_KNOB_BLOCK(256), KNOB_PARTITION(interleaved)},
    .scratch_bytes = team_scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
