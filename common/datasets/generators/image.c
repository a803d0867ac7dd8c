/* A 16:9 picture of the Mandelbrot set's "seahorse valley": flat inside the set, banded far from
 * it, and busy along its edge. */
#include "datasets/generators/recipe.h"

enum { LEVELS = 256 };

static const double LEFT = -0.87, TOP = 0.19, WIDTH = 0.24;

static bool in_main_bodies(double x, double y) {
    double q = (x - 0.25) * (x - 0.25) + y * y;
    return q * (q + x - 0.25) <= y * y / 4 || (x + 1) * (x + 1) + y * y <= 0.0625;
}

/* 0 for a point that does not escape. */
static unsigned escape_time(double cx, double cy) {
    if (in_main_bodies(cx, cy))
        return 0;
    double x = 0, y = 0;
    unsigned steps = 0;
    for (; steps < LEVELS && x * x + y * y <= 4; steps++) {
        double next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
    }
    return steps % LEVELS;
}

/* Each channel rises and falls at its own rate. */
static unsigned shade(unsigned steps, uint64_t channel) {
    unsigned phase = steps * (3 + 2 * (unsigned)channel) % (2 * LEVELS);
    return phase < LEVELS ? phase : 2 * LEVELS - 1 - phase;
}

void fill_image(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    uint64_t channels = (uint64_t)plan->channels, pixels = plan->count / channels;
    uint64_t columns = max_u64(1, (uint64_t)llround(sqrt((double)pixels * 16 / 9)));
    double pitch = WIDTH / (double)columns;
    unsigned steps = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t pixel = (first + i) / channels, channel = (first + i) % channels;
        uint64_t row = pixel / columns, column = pixel % columns;
        if (channel == 0 || i == 0)
            steps = escape_time(LEFT + (double)column * pitch, TOP - (double)row * pitch);
        bits[i] = level_value(plan, channels == 1 ? steps : shade(steps, channel), LEVELS);
    }
}
