/* A Mandelbrot picture to start from: the steps that each pixel takes to escape.
 * Outputs arrive full of junk, and any length may be 0. */
#include "rungs_plugin.h"

static float coordinate(uint32_t index, uint32_t side, float width, float corner) {
    return (float)index / (float)side * width + corner;
}

/* The counts must match exactly, so keep these operations, their order, and every rounding. */
static uint32_t steps_to_escape(float cx, float cy, uint32_t limit) {
    float x2 = 0, y2 = 0, w = 0;
    uint32_t steps = 0;
    for (; steps < limit && x2 + y2 <= 4; steps++) {
        float x = x2 - y2 + cx, y = w - (x2 + y2) + cy;
        x2 = x * x;
        y2 = y * y;
        w = (x + y) * (x + y);
    }
    return steps;
}

static rungs_status run(const rungs_call *call) {
    const rungs_mandelbrot_args args = call->mandelbrot;
    for (uint32_t row = 0; row < args.side; row++)
        for (uint32_t column = 0; column < args.side; column++) {
            float cx = coordinate(column, args.side, args.width, args.corner_x);
            float cy = coordinate(row, args.side, args.width, args.corner_y);
            args.counts[(uint64_t)row * args.side + column] = steps_to_escape(cx, cy, args.limit);
        }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/starter",
    .idea = "One loop iterates each pixel in turn.",
    .work = "all the steps",
    .depth = "all the steps",
    .run = run,
};
RUNGS_REGISTER(rung)
