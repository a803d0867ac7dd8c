// The whole card, with few wasted instructions. Below this rung a lane that escapes idles until its
// whole warp has, which near the set is more than a third of the time. Here a warp steps a batch
// without branching, and then deals new pixels to the lanes that are done. Each lane keeps k pixels
// in flight.
//
// Work s plus half a batch for each pixel, depth s/(k threads). A step is eleven instructions, of
// which the ceiling counts nine.
#include "gpu/mandelbrot/team.cuh"

namespace {

// Enough to keep the schedulers busy. More would only leave more lanes idle at the end.
constexpr int THREADS_FOR_EACH_SM = 512;
constexpr uint32_t PIECE_PIXELS = 64;

struct Pixel {
    uint32_t *count = nullptr; // null once it is written
    float cx = 0, cy = 0;
    orbit z = {};
    uint32_t steps = 0;

    // It may be stepped past its escape, or past the limit; neither is counted.
    template <int BATCH>
    __device__ bool stays_for_batch() {
        bool inside = true;
        uint32_t taken = 0;
#pragma unroll
        for (int step = 1; step <= BATCH; step++) {
            inside &= is_inside(z);
            taken = inside ? step : taken;
            z = advance(z, cx, cy);
        }
        steps += taken;
        return inside;
    }

    __device__ void write_if_done(bool inside, uint32_t limit) {
        if (count && (!inside || steps >= limit)) {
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
        const uint64_t piece = claim_for_warp(claimed), across = ceil_div(image.side, PIECE_PIXELS);
        dry = piece >= across * image.side;
        if (dry)
            return;
        const uint32_t y = piece / across;
        next = (piece - y * across) * PIECE_PIXELS;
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
                pixel = {row + column, column_x(&image, column), cy};
            next += __popc(idle);
            if (next <= end)
                return;
            claim(image, claimed);
        }
    }
};

template <int K, int BATCH>
__global__ __launch_bounds__(1024) void paint(rungs_mandelbrot_args image,
                                              unsigned long long *claimed) {
    Supply supply;
    Pixel pixels[K];
    bool inside[K];
    for (bool busy = true; !supply.dry || __ballot_sync(ALL_LANES, busy);) {
        busy = false;
#pragma unroll
        for (Pixel &pixel : pixels)
            supply.deal(image, claimed, pixel);
#pragma unroll
        for (int i = 0; i < K; i++)
            inside[i] = pixels[i].template stays_for_batch<BATCH>();
#pragma unroll
        for (int i = 0; i < K; i++) {
            pixels[i].write_if_done(inside[i], image.limit);
            busy |= pixels[i].count != nullptr;
        }
    }
}

template <int K>
auto kernel_for(int batch) {
    return batch == 8 ? paint<K, 8> : batch == 16 ? paint<K, 16> : paint<K, 32>;
}

rungs_status run(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block"), k = rungs_knob_value(call, "vectors"),
              batch = rungs_knob_value(call, "batch");
    auto *kernel = k == 1   ? kernel_for<1>(batch)
                   : k == 2 ? kernel_for<2>(batch)
                            : kernel_for<4>(batch);
    const unsigned blocks = device_limits().sms * blocks_for(THREADS_FOR_EACH_SM, block);
    unsigned long long *claimed = cleared_counter(call);
    kernel<<<blocks, block, 0, call->stream>>>(call->mandelbrot, claimed);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/tuned",
    .idea = "Several pixels in flight in each lane, stepped in batches; a lane that is done is "
            "dealt a new one.",
    .work = "s",
    .depth = "s/(k threads)",
    .knobs = {RUNGS_KNOB_BLOCK(128),
              {"vectors", "independent vectors in flight", "1,2,4", "2"},
              {"batch", "steps between two tests for finished pixels", "8,16,32", "32"}},
    .scratch_bytes = team_scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
