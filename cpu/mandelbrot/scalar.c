/* One pixel at a time, one step at a time: no parallelism but what the core finds by itself.
 *
 * Work and depth are s, the steps of all pixels together. A step is a chain of five dependent
 * operations, so their latency limits it and the arithmetic units are mostly idle. */
#include "suites/mandelbrot/orbit.h"

static rungs_status run(const rungs_call *call) {
    const rungs_mandelbrot_args *image = &call->mandelbrot;
    uint32_t *count = image->counts;
    for (uint32_t row = 0; row < image->side; row++)
        for (uint32_t column = 0; column < image->side; column++)
            *count++ = steps_to_escape(column_x(image, column), row_y(image, row), image->limit);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/scalar",
    .idea = "Iterate one pixel at a time.",
    .work = "s",
    .depth = "s",
    .run = run,
};
RUNGS_REGISTER(rung)
