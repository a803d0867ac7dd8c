// The whole card, with few wasted instructions. Below this rung a lane that escapes idles until its
// whole warp has, which near the set is more than a third of the time. Here a warp steps a batch,
// and then deals new pixels to the lanes that are done. A lane can keep k
// pixels in flight, but with this many warps one is enough.
//
// Work s plus the waits for a batch to end, depth s/(k threads). The test for an escape is made
// once in eight steps, so that a step is little more than the nine instructions of the ceiling.
#include "gpu/mandelbrot/team.cuh"

namespace {

// Enough to keep the schedulers busy. More would only leave more lanes idle at the end.
constexpr int THREADS_FOR_EACH_SM = 512;
constexpr uint32_t PIECE_PIXELS = 64;

constexpr int STRIDE = 8; // steps

// While |c|^2 is below this, an orbit that has left the circle cannot come back, even by rounding.
constexpr float SURE_TO_STAY_OUT = 3.9F;

struct Pixel {
    uint32_t *count = nullptr; // null once it is written
    float cx = 0, cy = 0;
    orbit z = {};
    uint32_t steps = 0;
    float bound = 4;          // a stride that ends within this was inside throughout
    float norms[STRIDE] = {}; // before each step of the latest stride

    __device__ void start(uint32_t *where, float x, float y) {
        count = where, cx = x, cy = y, z = {}, steps = 0;
        bound = x * x + y * y < SURE_TO_STAY_OUT ? 4 : -1;
    }

    // It may be stepped past its escape, or past the limit; neither is counted.
    __device__ bool surely_stays_for_stride() {
#pragma unroll
        for (float &norm : norms) {
            norm = z.x2 + z.y2;
            z = advance(z, cx, cy);
        }
        return norms[STRIDE - 1] <= bound;
    }

    // Counts the strides before the latest in full, and that one step by step.
    __device__ void write_if_done(uint32_t earlier_steps, uint32_t limit) {
        uint32_t taken = STRIDE;
#pragma unroll
        for (int step = STRIDE - 1; step >= 0; step--)
            taken = norms[step] <= 4 ? taken : step;
        steps += earlier_steps + taken;
        if (count && (taken < STRIDE || steps >= limit)) {
            *count = min(steps, limit);
            count = nullptr;
        }
    }
};

// What is left of the piece of a row that a warp has claimed. The same in every lane.
struct Supply {
    uint32_t next = 0, end = 0; // columns
    uint32_t *row = nullptr;
    float cy = 0;
    bool dry = false;

    __device__ void claim(const rungs_mandelbrot_args &image, unsigned long long *claimed) {
        const uint64_t piece = claim_for_warp(claimed);
        const uint32_t across = ceil_div(image.side, PIECE_PIXELS);
        dry = piece >= uint64_t{across} * image.side;
        if (dry)
            return;
        const uint32_t y = piece / across;
        next = (piece - uint64_t{y} * across) * PIECE_PIXELS;
        end = min(next + PIECE_PIXELS, image.side);
        row = count_of(&image, y, 0);
        cy = row_y(&image, y);
    }

    // Gives a new pixel to each lane that has none, until the image runs out.
    __device__ void deal(const rungs_mandelbrot_args &image, unsigned long long *claimed,
                         Pixel &pixel) {
        while (!dry) {
            const unsigned idle = __ballot_sync(ALL_LANES, !pixel.count);
            const uint32_t column = next + __popc(idle & lanes_below());
            if (!pixel.count && column < end)
                pixel.start(row + column, column_x(&image, column), cy);
            next += __popc(idle);
            if (next <= end)
                return;
            claim(image, claimed);
        }
    }
};

template <int K>
__global__ __launch_bounds__(1024) void paint(rungs_mandelbrot_args image, uint32_t batch,
                                              unsigned long long *claimed) {
    Supply supply;
    Pixel pixels[K];
    for (bool busy = true; !supply.dry || __ballot_sync(ALL_LANES, busy);) {
#pragma unroll
        for (Pixel &pixel : pixels)
            supply.deal(image, claimed, pixel);
        uint32_t steps = 0;
        for (bool go_on = true; go_on;) {
            steps += STRIDE;
            go_on = steps < batch;
#pragma unroll
            for (Pixel &pixel : pixels)
                go_on &= pixel.surely_stays_for_stride() || (K > 1 && !pixel.count);
        }
        __syncwarp();
        busy = false;
#pragma unroll
        for (Pixel &pixel : pixels) {
            pixel.write_if_done(steps - STRIDE, image.limit);
            busy |= pixel.count != nullptr;
        }
    }
}

rungs_status run(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block"), k = rungs_knob_value(call, "vectors");
    const uint32_t batch = min_u64(rungs_knob_value(call, "batch"), call->mandelbrot.limit);
    auto *kernel = k == 1 ? paint<1> : k == 2 ? paint<2> : paint<4>;
    const unsigned blocks = device_limits().sms * blocks_for(THREADS_FOR_EACH_SM, block);
    unsigned long long *claimed = cleared_counter(call);
    kernel<<<blocks, block, 0, call->stream>>>(call->mandelbrot, batch, claimed);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/tuned",
    .idea = "Lanes step in batches and seldom test for an escape; a lane that is done is dealt a "
            "new pixel.",
    .work = "s",
    .depth = "s/(k threads)",
    .knobs = {RUNGS_KNOB_BLOCK(128),
              {"vectors", "independent vectors in flight", "1,2,4", "1"},
              {"batch", "steps between two tests for finished pixels", "8,16,32,64,128", "128"}},
    .scratch_bytes = team_scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
