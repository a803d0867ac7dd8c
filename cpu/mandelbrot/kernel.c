/* Several vectors step in the same loop. They do not depend on each other, so the core works on
 * one while another waits. They lie in neighbouring rows, as near pixels take similar times. */
#include "cpu/mandelbrot/kernel.h"

#include "cpu/mandelbrot/pixels.h"

enum { MOST_ROWS = 8 };

/* Which lanes have never left the circle, and how each of them counts a step. */
#if SIMD_BYTES == 64
typedef __mmask16 lane_set;
#define still_inside(inside, norm)                                                                 \
    _mm512_mask_cmp_ps_mask(inside, norm, _mm512_set1_ps(4), _CMP_LE_OQ)
#define count_step(steps, inside)                                                                  \
    (integers) _mm512_mask_add_epi32((vector)(steps), inside, (vector)(steps), _mm512_set1_epi32(1))
#define is_empty(set) (!(set))
#else
typedef integers lane_set;
#define still_inside(inside, norm) ((inside) & ((norm) <= 4))
#define count_step(steps, inside) ((steps) - (inside))
#if SIMD_BYTES == 32
#define is_empty(set) (!_mm256_movemask_epi8((vector)(set)))
#else
#define is_empty(set) (!(((vector)(set))[0] | ((vector)(set))[1]))
#endif
#endif

SIMD_INLINE void step_vectors(floats cx, const floats *cy, uint32_t limit, int rows,
                              integers *steps) {
    floats x2[MOST_ROWS], y2[MOST_ROWS], w[MOST_ROWS];
    lane_set inside[MOST_ROWS], none = {0};
    for (int i = 0; i < rows; i++) {
        x2[i] = y2[i] = w[i] = (floats){0};
        steps[i] = (integers){0};
        inside[i] = (lane_set)~none;
    }
    for (uint32_t step = 0; step < limit; step++) {
        lane_set any = none;
        for (int i = 0; i < rows; i++) {
            floats norm = x2[i] + y2[i];
            any |= inside[i] = still_inside(inside[i], norm);
            steps[i] = count_step(steps[i], inside[i]);
            floats x = x2[i] - y2[i] + cx, y = w[i] - norm + cy[i];
            x2[i] = x * x, y2[i] = y * y, w[i] = (x + y) * (x + y);
        }
        if (is_empty(any))
            return;
    }
}

SIMD_INLINE void paint_rows(const rungs_mandelbrot_args *image, uint64_t strip, int rows) {
    uint32_t top = (uint32_t)strip * (uint32_t)rows;
    floats cy[MOST_ROWS];
    for (int i = 0; i < rows; i++)
        cy[i] = row_y(image, (uint32_t)min_u64(top + i, image->side - 1)) - (floats){0};
    for (uint32_t column = 0; column < image->side; column += LANES) {
        integers steps[MOST_ROWS];
        step_vectors(columns_x(image, column), cy, image->limit, rows, steps);
        for (int i = 0; i < rows; i++)
            if (top + i < image->side)
                store_counts(image, top + i, column, steps[i]);
    }
}

/* Each number of rows is passed on as a constant, so that its vectors stay in registers. */
SIMD static void paint(const rungs_mandelbrot_args *image, uint64_t strip, int rows) {
    if (rows == 1)
        paint_rows(image, strip, 1);
    else if (rows == 2)
        paint_rows(image, strip, 2);
    else if (rows == 4)
        paint_rows(image, strip, 4);
    else
        paint_rows(image, strip, MOST_ROWS);
}

const strip_kernel SIMD_NAME(strip_loop) = {paint};
