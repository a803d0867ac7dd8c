#include <inttypes.h>
#include <math.h>

#include "core/sizes.h"
#include "rungs_problem.h"

enum { OPERATIONS_PER_STEP = 9, MOST_STEPS = 1 << 24 };

static bool settle(rungs_case *job) {
    uint64_t limit, side = (uint64_t)llround(sqrt((double)job->n));
    double x, y, width;
    if (!rungs_count_parameter(job, "limit", 1, MOST_STEPS, &limit) ||
        !rungs_real_parameter(job, "centre-x", -1e6, 1e6, &x) ||
        !rungs_real_parameter(job, "centre-y", -1e6, 1e6, &y) ||
        !rungs_real_parameter(job, "width", -1e6, 1e6, &width))
        return false;
    if (!((float)width > 0))
        return rungs_refuse("--width must be above zero as a 32-bit float, not %s",
                            rungs_parameter_text(job, "width"));
    job->n = side * side;
    rungs_mandelbrot_args *image = RUNGS_CASE_ARGUMENTS(rungs_mandelbrot_args, job);
    *image = (rungs_mandelbrot_args){.side = (uint32_t)side,
                                     .limit = (uint32_t)limit,
                                     .corner_x = (float)(x - width / 2),
                                     .corner_y = (float)(y - width / 2),
                                     .width = (float)width};
    rungs_output(job, "counts", &image->counts, RUNGS_U32, job->n);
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

static void solve(rungs_case *job) {
    const rungs_mandelbrot_args *image = RUNGS_ARGUMENTS(rungs_mandelbrot_args, &job->call);
    uint32_t *found = image->counts;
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
    rungs_note(
        job, "%" PRIu32 " x %" PRIu32 ", %" PRIu64 " iterations, %" PRIu64 " pixel%s at the limit",
        image->side, image->side, steps, at_limit, at_limit == 1 ? "" : "s");
}

static rungs_answer present(const rungs_case *job) {
    const rungs_mandelbrot_args *image = RUNGS_ARGUMENTS(rungs_mandelbrot_args, &job->call);
    rungs_answer result = rungs_answer_of(&job->buffers[0]);
    result.grid_width = image->side;
    result.picture = RUNGS_LEVELS;
    result.top_level = image->limit;
    return result;
}

/* The squares of 0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64 and 65. */
#define EDGE_SQUARES "0,1,4,9,49,64,81,225,256,289,961,1024,1089,3969,4096,4225"
#define WHOLE_SET "--centre-x -0.5 --centre-y 0 --width 4"
#define WHOLE_MACHINE "*/multithread,*/tuned,cpu/pthreads,cpu/openmp,gpu/multicore,*/ceiling"

/* clang-format off */
static const rungs_problem mandelbrot = {
    .name = "mandelbrot",
    .order = 80,
    .summary = "the steps to escape for each pixel of a square of about --size pixels",
    .counted = "9 float operations for each step of each pixel",
    .counts_operations = true,
    .parameters = {{"limit", "the most iterations of a pixel", "2000"},
                   {"centre-x", "the real part of the window's centre", "-0.743643887"},
                   {"centre-y", "the imaginary part of the window's centre", "0.131825904"},
                   {"width", "the side of the window", "0.0001"}},
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        .usual = {"--size 2^20", "--size 2^12,2^16"},
        .quick = {"--size 2^10,2^12,2^14"},
        .full = {
            "--size 2^10,2^12,2^16,2^20",
            ("--size 2^22 --rung " WHOLE_MACHINE),
            "--size 2^20 --vectors all --block all --rung */*-ilp,*/tuned,gpu/multithread",
            "--size 2^20 --warps all --rung gpu/single-sm,gpu/multicore",
            "--size 2^20 --threads all --rung cpu/pthreads,cpu/multithread,cpu/tuned",
            "--size 2^20 --partition all --rung cpu/pthreads,cpu/openmp,gpu/multicore",
            "--size 2^16,2^20,2^22 --scope end-to-end --rung */tuned"},
        .headline = {
            "--size 2^20 --rung cpu/scalar,cpu/avx2-ilp,cpu/ceiling",
            "--size 2^24 --rung gpu/tuned,gpu/ceiling"},
        .demo = {"--size 2^20"},
        .check = {
            "--size " EDGE_SQUARES,
            WHOLE_SET " --limit 1,2,7,8,9,33 --size 1089,66049 " USUAL_KNOBS,
            /* Here |c| is within rounding of 2, and an orbit can leave the circle and come back. */
            "--centre-x -2 --centre-y 0 --width 1e-3 --limit 100 --size 4096 " USUAL_KNOBS,
            "--width 1e6 --size 1089 " USUAL_KNOBS,
            "--size 1,1089 --offset 1 --repeat 3 " USUAL_KNOBS,
            WHOLE_SET " --limit 20 --size 1050625 --partition all --rung " WHOLE_MACHINE " " USUAL_KNOBS,
            "--size 2^20 --rung */tuned " USUAL_KNOBS},
        .check_quick = {
            WHOLE_SET " --limit 19 --size 0,1,81,1089",
            "--limit 100 --size 289 --offset 1 --repeat 2 " USUAL_KNOBS},
        .check_large = {
            WHOLE_SET " --limit 2 --size 4295098369 --rung */tuned,*/multithread " USUAL_KNOBS},
        .apply = {"--size 2^20"},
        .survey = {"--size 2^10..2^20 --limit 20..4000",
                   "--size 2^10..2^20 --limit 20..4000 --centre-x -0.5,-1.25,0.28 --centre-y 0,0.01,0.6 --width 4,0.5,0.01"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(mandelbrot)
