/* The Mandelbrot iteration z -> z^2 + c, one pixel at a time, for CPU and GPU.
 *
 * One fused multiply-add would change a quarter of the pixels. The build forbids them on the CPU,
 * and on the GPU a product that is rounded by name is never fused. */
#ifndef RUNGS_CORE_MANDELBROT_H
#define RUNGS_CORE_MANDELBROT_H

#include "core/portable.h"
#include "rungs_plugin.h"

#ifdef __CUDA_ARCH__
#define UNFUSED_PRODUCT(a, b) __fmul_rn(a, b)
#define UNFUSED_SUM(a, b) __fadd_rn(a, b)
#else
#define UNFUSED_PRODUCT(a, b) ((a) * (b))
#define UNFUSED_SUM(a, b) ((a) + (b))
#endif

RUNGS_INLINE float coordinate(uint32_t index, uint32_t side, float width, float corner) {
    return UNFUSED_SUM(UNFUSED_PRODUCT((float)index / (float)side, width), corner);
}

RUNGS_INLINE float column_x(const rungs_mandelbrot_args *image, uint32_t column) {
    return coordinate(column, image->side, image->width, image->corner_x);
}

RUNGS_INLINE float row_y(const rungs_mandelbrot_args *image, uint32_t row) {
    return coordinate(row, image->side, image->width, image->corner_y);
}

RUNGS_INLINE uint32_t *count_of(const rungs_mandelbrot_args *image, uint32_t row, uint32_t column) {
    return image->counts + (uint64_t)row * image->side + column;
}

/* z as x^2, y^2 and (x + y)^2, from which a step takes three products rather than four. */
typedef struct orbit {
    float x2, y2, w;
} orbit;

RUNGS_INLINE bool is_inside(orbit z) {
    return z.x2 + z.y2 <= 4.0F;
}

RUNGS_INLINE orbit advance(orbit z, float cx, float cy) {
    float x = z.x2 - z.y2 + cx;
    float y = z.w - (z.x2 + z.y2) + cy;
    orbit next = {UNFUSED_PRODUCT(x, x), UNFUSED_PRODUCT(y, y), UNFUSED_PRODUCT(x + y, x + y)};
    return next;
}

RUNGS_INLINE uint32_t steps_to_escape(float cx, float cy, uint32_t limit) {
    orbit z = {0, 0, 0};
    uint32_t steps = 0;
    for (; steps < limit && is_inside(z); steps++)
        z = advance(z, cx, cy);
    return steps;
}

/* How pieces of the image are dealt to workers. The values of the `partition` knob. */
typedef enum partition { PARTITION_BANDS, PARTITION_INTERLEAVED, PARTITION_DYNAMIC } partition;

/* clang-format off */
#define KNOB_PARTITION(usual)                                                                      \
    {"partition", "how the image is shared out", "bands,interleaved,dynamic", #usual}
#define KNOB_VECTORS(usual) {"vectors", "independent vectors in flight", "1,2,4,8", #usual}
/* clang-format on */

/* A worker's pieces where they are dealt beforehand: first, first + stride, ... before end. */
typedef struct hand {
    uint64_t first, stride, end;
} hand;

RUNGS_INLINE hand deal(partition how, uint64_t pieces, uint64_t worker, uint64_t workers) {
    hand band = {pieces * worker / workers, 1, pieces * (worker + 1) / workers};
    hand interleaved = {worker, workers, pieces};
    return how == PARTITION_BANDS ? band : interleaved;
}

#endif
