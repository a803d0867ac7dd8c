#include <cstdint>
#include <thread>
#include <vector>

constexpr float WIDTH = 1e-4F, LEFT = -0.743643887 - 0.5e-4, BOTTOM = 0.131825904 - 0.5e-4;

// Steps several neighbouring pixels together, so that their arithmetic can overlap.
template <int PIXELS>
static void count_steps(uint32_t side, uint32_t limit, uint32_t first, uint32_t *out) {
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
static void draw(uint32_t side, uint32_t limit, uint32_t *out, uint32_t threads) {
    std::vector<std::thread> team;
    for (uint32_t own = 0; own < threads; own++)
        team.emplace_back([=] {
            for (uint32_t first = own * PIXELS; first < side * side; first += threads * PIXELS)
                count_steps<PIXELS>(side, limit, first, out);
        });
    for (std::thread &member : team)
        member.join();
}

void mandelbrot_cpu_vector_ilp(uint32_t side, uint32_t limit, uint32_t *out) {
    draw<32>(side, limit, out, 1);
}

void mandelbrot_cpu_vector_multicore(uint32_t side, uint32_t limit, uint32_t *out) {
    draw<16>(side, limit, out, 4);
}

void mandelbrot_cpu_vector_multicore_multithread(uint32_t side, uint32_t limit, uint32_t *out) {
    draw<16>(side, limit, out, 8);
}

void mandelbrot_cpu_vector_multicore_multithread_ilp(uint32_t side, uint32_t limit, uint32_t *out) {
    draw<32>(side, limit, out, 8);
}
