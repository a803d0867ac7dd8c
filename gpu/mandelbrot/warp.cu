// Data parallelism: the 32 lanes of one warp take neighbouring pixels. The code is still scalar;
// the hardware masks off the lanes that have escaped, as cpu/avx512 does by hand.
//
// Work s plus the idle lanes, depth s/32. The latency of a step limits it.
#include "gpu/mandelbrot/patience.cuh"
#include "gpu/runtime/launch.cuh"

namespace {

__global__ void paint(rungs_mandelbrot_args image) {
    for (uint32_t row = 0; row < image.side; row++)
        for (uint32_t column = threadIdx.x; column < image.side; column += WARP)
            *count_of(&image, row, column) =
                steps_to_escape(column_x(&image, column), row_y(&image, row), image.limit);
}

const char *refuses(const rungs_call *call) {
    return refuses_if_slow(call, WARP / 2);
}

rungs_status run(const rungs_call *call) {
    paint<<<1, WARP, 0, call->stream>>>(call->mandelbrot);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/warp",
    .idea = "The 32 lanes of one warp step neighbouring pixels together.",
    .work = "s",
    .depth = "s/32",
    .refuses = refuses,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
