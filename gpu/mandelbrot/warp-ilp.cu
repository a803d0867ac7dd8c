// Instruction-level parallelism: still one warp, but each lane steps k pixels in the same loop.
// While one waits for its last result, the scheduler issues for another.
//
// Work s plus the idle lanes, depth s/(32k). It ends at one instruction a cycle: all that one of
// the card's hundreds of schedulers can issue.
#include "gpu/mandelbrot/patience.cuh"
#include "gpu/runtime/launch.cuh"

namespace {

// K pixels, one below the other.
template <int K>
__device__ void paint_pixels(const rungs_mandelbrot_args &image, uint32_t top, uint32_t column) {
    const float cx = column_x(&image, column);
    float cy[K];
    orbit z[K] = {};
    uint32_t steps[K] = {};
    bool inside[K], any_inside = true;
    for (int i = 0; i < K; i++) {
        cy[i] = row_y(&image, top + i);
        inside[i] = top + i < image.side;
    }
    for (uint32_t done = 0; done < image.limit && any_inside; done++) {
        any_inside = false;
        for (int i = 0; i < K; i++) {
            any_inside |= inside[i] &= is_inside(z[i]);
            steps[i] = inside[i] ? done + 1 : steps[i];
            z[i] = advance(z[i], cx, cy[i]);
        }
    }
    for (int i = 0; i < K; i++)
        if (top + i < image.side)
            *count_of(&image, top + i, column) = steps[i];
}

template <int K>
__global__ void paint(rungs_mandelbrot_args image) {
    for (uint32_t top = 0; top < image.side; top += K)
        for (uint32_t column = threadIdx.x; column < image.side; column += WARP)
            paint_pixels<K>(image, top, column);
}

const char *refuses(const rungs_call *call) {
    return refuses_if_slow(call, WARP / 2);
}

rungs_status run(const rungs_call *call) {
    const int k = rungs_knob_value(call, "vectors");
    auto *kernel = k == 1 ? paint<1> : k == 2 ? paint<2> : k == 4 ? paint<4> : paint<8>;
    kernel<<<1, WARP, 0, call->stream>>>(call->mandelbrot);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/warp-ilp",
    .idea = "Each lane of one warp keeps several pixels in flight, to hide the latency of a step.",
    .work = "s",
    .depth = "s/(32k)",
    .knobs = {KNOB_VECTORS(4)},
    .refuses = refuses,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
