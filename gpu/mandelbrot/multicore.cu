// Multicore parallelism: as many warps as the card has schedulers, which are its real cores
// (team.cu). An SM has four. Blocks of 2 or 4 warps can give each scheduler one; a block of 8 must
// sit on one SM, so half of the SMs get two warps a scheduler and the others none.
//
// Work s, depth s/(32p) if the load is even. Each scheduler still waits out a step's latency.
#include "gpu/mandelbrot/team.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    const int warps = rungs_knob_value(call, "warps");
    return paint_with_team(call, blocks_for(SCHEDULERS_PER_SM * device_limits().sms, warps), warps);
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/multicore",
    .idea = "One warp for each scheduler of every SM.",
    .work = "s",
    .depth = "s/(32p)",
    .knobs = {{"warps", "warps in a block", "2,4,8", "4"}, KNOB_PARTITION(interleaved)},
    .scratch_bytes = team_scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
