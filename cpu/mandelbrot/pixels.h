/* A vector of neighbouring pixels in one row: where they are, and where their counts go. */
#ifndef RUNGS_CPU_MANDELBROT_PIXELS_H
#define RUNGS_CPU_MANDELBROT_PIXELS_H

#include "cpu/simd/vector.h"
#include "suites/mandelbrot/orbit.h"

typedef VECTOR_OF(float) floats;
typedef VECTOR_OF(int32_t) integers;

enum { LANES = SIMD_BYTES / sizeof(float) };

/* Lanes past the edge of the image repeat its last column. */
SIMD_INLINE floats columns_x(const rungs_mandelbrot_args *image, uint32_t first) {
    floats columns = {0};
    for (uint32_t lane = 0; lane < LANES; lane++)
        columns[lane] = (float)(first + lane < image->side ? first + lane : image->side - 1);
    return columns / (float)image->side * image->width + image->corner_x;
}

SIMD_INLINE void store_counts(const rungs_mandelbrot_args *image, uint32_t row, uint32_t first,
                              integers steps) {
    uint32_t *to = count_of(image, row, first);
    if (first + LANES <= image->side)
        vector_store(to, (vector)steps);
    else
        memcpy(to, &steps, (image->side - first) * sizeof *to);
}

#endif
