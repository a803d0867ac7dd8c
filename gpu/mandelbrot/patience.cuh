// The rungs that use a sliver of the card refuse images that would keep it busy for seconds.
#pragma once

#include "suites/mandelbrot/orbit.h"

// The steps of all pixels together, judged from a coarse grid of them.
inline double estimated_steps(const rungs_mandelbrot_args &image) {
    constexpr uint32_t GRID = 16, LONGEST_TRIAL = 1 << 16;
    double steps = 0;
    for (uint32_t i = 0; i < GRID * GRID && image.side; i++) {
        uint32_t found = steps_to_escape(column_x(&image, i % GRID * image.side / GRID),
                                         row_y(&image, i / GRID * image.side / GRID),
                                         min_u64(image.limit, LONGEST_TRIAL));
        steps += found == LONGEST_TRIAL ? image.limit : found;
    }
    return steps / (GRID * GRID) * image.side * image.side;
}

// For a rung that takes about that many useful steps at a time.
inline const char *refuses_if_slow(const rungs_call *call, int steps_at_once) {
    constexpr double STEPS_A_SECOND = 3e7, STEPS_TO_START_A_PIXEL = 8;
    const rungs_mandelbrot_args &image = call->mandelbrot;
    const double steps = estimated_steps(image) + STEPS_TO_START_A_PIXEL * image.side * image.side;
    return steps > STEPS_A_SECOND * steps_at_once
               ? "on so little of the card, this image would take more than about a second"
               : nullptr;
}
