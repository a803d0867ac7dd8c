/* Sixteen pixels at once, with a mask register to say which lanes still count.
 *
 * Work s plus the idle lanes, depth s/16. It gains less than twice over AVX2: the wider a vector,
 * the likelier that one slow pixel keeps the others waiting. */
#define SIMD_BYTES 64
#define SIMD TARGET_AVX512F
#include "cpu/mandelbrot/pixels.h"

SIMD_INLINE __m512i sixteen_pixels(__m512 cx, __m512 cy, uint32_t limit) {
    __m512 x2 = _mm512_setzero_ps(), y2 = x2, w = x2;
    __m512i steps = _mm512_setzero_si512();
    __mmask16 inside = 0xffff;
    for (uint32_t step = 0; step < limit && inside; step++) {
        __m512 norm = x2 + y2;
        inside = _mm512_mask_cmp_ps_mask(inside, norm, _mm512_set1_ps(4), _CMP_LE_OQ);
        steps = _mm512_mask_add_epi32(steps, inside, steps, _mm512_set1_epi32(1));
        __m512 x = x2 - y2 + cx, y = w - norm + cy;
        x2 = x * x, y2 = y * y, w = (x + y) * (x + y);
    }
    return steps;
}

SIMD static rungs_status run(const rungs_call *call) {
    const rungs_mandelbrot_args *image = &call->mandelbrot;
    for (uint32_t row = 0; row < image->side; row++)
        for (uint32_t column = 0; column < image->side; column += 16) {
            __m512i steps = sixteen_pixels(columns_x(image, column),
                                           _mm512_set1_ps(row_y(image, row)), image->limit);
            store_counts(image, row, column, (integers)steps);
        }
    return RUNGS_OK;
}

static const char *refuses(const rungs_call *call) {
    (void)call;
    return cpu_has_avx512f() ? NULL : "this CPU has no AVX-512, or RUNGS_ISA rules it out";
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "cpu/avx512",
    .idea = "Step sixteen pixels together, under a mask of those still inside.",
    .work = "s",
    .depth = "s/16",
    .refuses = refuses,
    .run = run,
};
RUNGS_REGISTER(rung)
