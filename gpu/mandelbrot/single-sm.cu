// Multithreading, seen on one SM: a single block of 1 to 32 warps (team.cu). Up to four, each warp
// gets a scheduler of its own. Beyond that they share, and yet it keeps getting faster, because a
// scheduler issues for one warp while the others wait.
//
// Work s, depth s/(32 warps). It levels off when the four schedulers issue on every cycle.
#include "gpu/mandelbrot/patience.cuh"
#include "gpu/mandelbrot/team.cuh"

namespace {

const char *refuses(const rungs_call *call) {
    constexpr int WARPS_TO_FILL_AN_SM = 12;
    return refuses_if_slow(
        call, WARP / 2 * std::min(rungs_knob_value(call, "warps"), WARPS_TO_FILL_AN_SM));
}

rungs_status run(const rungs_call *call) {
    return paint_with_team(call, 1, rungs_knob_value(call, "warps"));
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/single-sm",
    .idea = "One SM, with more warps than schedulers: each fills the others' waits.",
    .work = "s",
    .depth = "s/(32 warps)",
    .knobs = {{"warps", "warps in a block", "1,2,4,8,12,16,24,32", "32"},
              KNOB_PARTITION(interleaved)},
    .refuses = refuses,
    .scratch_bytes = team_scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
