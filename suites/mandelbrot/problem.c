#include <inttypes.h>
#include <math.h>

#include "model/problem.h"
#include "suites/sizes.h"

enum { OPERATIONS_PER_STEP = 9, MOST_STEPS = 1 << 24 };

static bool real_parameter(bench_case *job, const char *name, double *value, failure *why) {
    if (!parse_real(parameter_of(job, name), value) || fabs(*value) > 1e6)
        return fail(why, "--%s must be a number within +-1e6, not '%s'", name,
                    parameter_of(job, name));
    set_parameter(job, name, "%s", format_real(*value).chars);
    return true;
}

static bool settle(bench_case *job, failure *why) {
    uint64_t limit, side = (uint64_t)llround(sqrt((double)job->n));
    double x, y, width;
    if (!count_parameter(job, "limit", 1, MOST_STEPS, &limit, why) ||
        !real_parameter(job, "centre-x", &x, why) || !real_parameter(job, "centre-y", &y, why) ||
        !real_parameter(job, "width", &width, why))
        return false;
    if (!((float)width > 0))
        return fail(why, "--width must be above zero as a 32-bit float, not %s",
                    parameter_of(job, "width"));
    job->n = side * side;
    job->call.mandelbrot = (rungs_mandelbrot_args){.side = (uint32_t)side,
                                                   .limit = (uint32_t)limit,
                                                   .corner_x = (float)(x - width / 2),
                                                   .corner_y = (float)(y - width / 2),
                                                   .width = (float)width};
    job->buffers[0] =
        (buffer){"counts", BUFFER_OUTPUT, ARGUMENT(mandelbrot.counts), RUNGS_U32, 1, job->n};
    return true;
}

static uint32_t reference_count(const rungs_mandelbrot_args *image, uint32_t row, uint32_t column) {
    float cx = (float)column / (float)image->side * image->width + image->corner_x;
    float cy = (float)row / (float)image->side * image->width + image->corner_y;
    float x = 0, y = 0;
    for (uint32_t count = 0; count < image->limit; count++) {
        float norm = x * x + y * y, twice_xy = (x + y) * (x + y) - norm;
        if (!(norm <= 4))
            return count;
        x = x * x - y * y + cx;
        y = twice_xy + cy;
    }
    return image->limit;
}

static void solve(bench_case *job) {
    const rungs_mandelbrot_args *image = &job->call.mandelbrot;
    uint32_t *found = job->buffers[0].values;
    uint64_t steps = 0, at_limit = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : steps, at_limit) if (job->n > 1 << 14)
    for (uint32_t row = 0; row < image->side; row++)
        for (uint32_t column = 0; column < image->side; column++) {
            uint32_t count = reference_count(image, row, column);
            found[(uint64_t)row * image->side + column] = count;
            steps += count;
            at_limit += count == image->limit;
        }
    job->operations = OPERATIONS_PER_STEP * steps;
    add_note(job,
             "%" PRIu32 " x %" PRIu32 ", %" PRIu64 " iterations, %" PRIu64 " pixel%s at the limit",
             image->side, image->side, steps, at_limit, at_limit == 1 ? "" : "s");
}

static answer present(const bench_case *job) {
    answer result = answer_of_buffer(&job->buffers[0]);
    result.grid_width = job->call.mandelbrot.side;
    result.picture = RUNGS_LEVELS;
    result.top_level = job->call.mandelbrot.limit;
    return result;
}

/* The squares of 0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64 and 65. */
#define EDGE_SQUARES "0,1,4,9,49,64,81,225,256,289,961,1024,1089,3969,4096,4225"
#define WHOLE_SET "--centre-x -0.5 --centre-y 0 --width 4"
#define WHOLE_MACHINE "*/multithread,*/tuned,cpu/pthreads,cpu/openmp,gpu/multicore,*/ceiling"

/* clang-format off */
static const problem mandelbrot = {
    .name = "mandelbrot",
    .order = 80,
    .summary = "the steps to escape for each pixel of a square of about --size pixels",
    .counted = "9 float operations for each step of each pixel",
    .counts_operations = true,
    .parameters = {{"limit", "the most iterations of a pixel", "2000"},
                   {"centre-x", "the real part of the window's centre", "-0.743643887"},
                   {"centre-y", "the imaginary part of the window's centre", "0.131825904"},
                   {"width", "the side of the window", "0.0001"}},
    .presets = {
        [PRESET_USUAL] = LINES("--size 2^20", "--size 2^12,2^16"),
        [PRESET_QUICK] = LINES("--size 2^10,2^12,2^14"),
        [PRESET_FULL] = LINES(
            "--size 2^10,2^12,2^16,2^20",
            ("--size 2^22 --rung " WHOLE_MACHINE),
            "--size 2^20 --vectors all --block all --rung */*-ilp,*/tuned,gpu/multithread",
            "--size 2^20 --warps all --rung gpu/single-sm,gpu/multicore",
            "--size 2^20 --threads all --rung cpu/pthreads,cpu/multithread,cpu/tuned",
            "--size 2^20 --partition all --rung cpu/pthreads,cpu/openmp,gpu/multicore",
            "--size 2^16,2^20,2^22 --scope end-to-end --rung */tuned"),
        [PRESET_HEADLINE] = LINES(
            "--size 2^20 --rung cpu/scalar,cpu/avx2-ilp,cpu/ceiling",
            "--size 2^24 --rung gpu/tuned,gpu/ceiling"),
        [PRESET_DEMO] = LINES("--size 2^20"),
        [PRESET_CHECK] = LINES(
            "--size " EDGE_SQUARES,
            WHOLE_SET " --limit 1,2,7,8,9,33 --size 1089,66049 " USUAL_KNOBS,
            /* Here |c| is within rounding of 2, and an orbit can leave the circle and come back. */
            "--centre-x -2 --centre-y 0 --width 1e-3 --limit 100 --size 4096 " USUAL_KNOBS,
            "--width 1e6 --size 1089 " USUAL_KNOBS,
            "--size 1,1089 --offset 1 --repeat 3 " USUAL_KNOBS,
            WHOLE_SET " --limit 20 --size 1050625 --partition all --rung " WHOLE_MACHINE " " USUAL_KNOBS,
            "--size 2^20 --rung */tuned " USUAL_KNOBS),
        [PRESET_CHECK_QUICK] = LINES(
            WHOLE_SET " --limit 19 --size 0,1,81,1089",
            "--limit 100 --size 289 --offset 1 --repeat 2 " USUAL_KNOBS),
        [PRESET_CHECK_LARGE] = LINES(
            WHOLE_SET " --limit 2 --size 4295098369 --rung */tuned,*/multithread " USUAL_KNOBS),
        [PRESET_APPLY] = LINES("--size 2^20"),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(mandelbrot)
