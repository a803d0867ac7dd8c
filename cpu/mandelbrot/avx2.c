/* Data parallelism: eight neighbouring pixels step together in one register. A lane that has
 * escaped stops counting, but the register goes on until its slowest lane is done.
 *
 * Work s plus the idle lanes, depth s/8. The latency of a step still limits it. */
#define SIMD_BYTES 32
#include "cpu/mandelbrot/pixels.h"
#include "cpu/runtime/rung.h"

SIMD_INLINE __m256i eight_pixels(__m256 cx, __m256 cy, uint32_t limit) {
    __m256 x2 = _mm256_setzero_ps(), y2 = x2, w = x2;
    __m256i steps = _mm256_setzero_si256(), inside = _mm256_set1_epi32(-1);
    for (uint32_t step = 0; step < limit; step++) {
        __m256 norm = x2 + y2;
        inside &= (__m256i)_mm256_cmp_ps(norm, _mm256_set1_ps(4), _CMP_LE_OQ);
        if (!_mm256_movemask_epi8(inside))
            break;
        steps = _mm256_sub_epi32(steps, inside); /* true is -1 */
        __m256 x = x2 - y2 + cx, y = w - norm + cy;
        x2 = x * x, y2 = y * y, w = (x + y) * (x + y);
    }
    return steps;
}

SIMD static rungs_status run(const rungs_call *call) {
    const rungs_mandelbrot_args *image = &call->mandelbrot;
    for (uint32_t row = 0; row < image->side; row++) {
        __m256 cy = _mm256_set1_ps(row_y(image, row));
        for (uint32_t column = 0; column < image->side; column += 8)
            store_counts(image, row, column,
                         (integers)eight_pixels(columns_x(image, column), cy, image->limit));
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/avx2",
    .idea = "Step eight pixels together in a register, until the slowest has escaped.",
    .work = "s",
    .depth = "s/8",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
