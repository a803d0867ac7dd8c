// The CPU's scalar loop, on one thread of the GPU.
//
// Work and depth are s, the steps of all pixels together. A GPU issues a thread's instructions in
// order and predicts no branches, at a lower clock: alone, a thread is far slower than a CPU core.
#include "gpu/mandelbrot/patience.cuh"
#include "gpu/runtime/launch.cuh"

namespace {

__global__ void paint(rungs_mandelbrot_args image) {
    for (uint32_t row = 0; row < image.side; row++)
        for (uint32_t column = 0; column < image.side; column++)
            *count_of(&image, row, column) =
                steps_to_escape(column_x(&image, column), row_y(&image, row), image.limit);
}

const char *refuses(const rungs_call *call) {
    return refuses_if_slow(call, 1);
}

rungs_status run(const rungs_call *call) {
    paint<<<1, 1, 0, call->stream>>>(call->mandelbrot);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/scalar",
    .idea = "Iterate one pixel at a time, on one thread.",
    .work = "s",
    .depth = "s",
    .refuses = refuses,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
