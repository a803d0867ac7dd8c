#include <cstdint>

constexpr float WIDTH = 1e-4F, LEFT = -0.743643887 - 0.5e-4, BOTTOM = 0.131825904 - 0.5e-4;

// Steps several neighbouring pixels together, so that their arithmetic can overlap.
template <int PIXELS>
__device__ void count_steps(uint32_t side, uint32_t limit, uint32_t first, uint32_t *out) {
    float cx[PIXELS], x[PIXELS] = {}, y[PIXELS] = {};
    float cy = float(first / side) / float(side) * WIDTH + BOTTOM;
    uint32_t counts[PIXELS] = {};
    for (int p = 0; p < PIXELS; p++)
        cx[p] = float(first % side + p) / float(side) * WIDTH + LEFT;
    bool any_inside = true;
    for (uint32_t step = 0; step < limit && any_inside; step++) {
        any_inside = false;
        for (int p = 0; p < PIXELS; p++) {
            float xx = x[p] * x[p], yy = y[p] * y[p], sum = x[p] + y[p];
            bool inside = (counts[p] == step) & (xx + yy <= 4);
            counts[p] += inside;
            any_inside |= inside;
            y[p] = sum * sum - (xx + yy) + cy;
            x[p] = xx - yy + cx[p];
        }
    }
    for (int p = 0; p < PIXELS; p++)
        out[first + p] = counts[p];
}

template <int PIXELS>
__global__ void draw(uint32_t side, uint32_t limit, uint32_t *out) {
    for (uint32_t first = (blockIdx.x * blockDim.x + threadIdx.x) * PIXELS; first < side * side;
         first += gridDim.x * blockDim.x * PIXELS)
        count_steps<PIXELS>(side, limit, first, out);
}

void launch_mandelbrot_gpu_vector_ilp(uint32_t side, uint32_t limit, uint32_t *out) {
    draw<4><<<1, 32>>>(side, limit, out);
}

void launch_mandelbrot_gpu_vector_multicore(uint32_t side, uint32_t limit, uint32_t *out) {
    draw<1><<<128, 128>>>(side, limit, out);
}

void launch_mandelbrot_gpu_vector_multicore_multithread_single_sm(uint32_t side, uint32_t limit,
                                                                  uint32_t *out) {
    draw<1><<<1, 1024>>>(side, limit, out);
}

void launch_mandelbrot_gpu_vector_multicore_multithread_full(uint32_t side, uint32_t limit,
                                                             uint32_t *out) {
    draw<1><<<1024, 256>>>(side, limit, out);
}

void launch_mandelbrot_gpu_vector_multicore_multithread_full_ilp(uint32_t side, uint32_t limit,
                                                                 uint32_t *out) {
    draw<2><<<1024, 256>>>(side, limit, out);
}
