/* The problem, and the plain loop on the CPU. */
#include <math.h>

#include "transpose.h"

static bool settle(rungs_case *job) {
    transpose_args *args = RUNGS_CASE_ARGUMENTS(transpose_args, job);
    double aspect;
    if (!rungs_real_parameter(job, "aspect", 1e-6, 1e6, &aspect))
        return false;
    args->columns = (uint64_t)fmax(1, fmin((double)job->n, round(sqrt((double)job->n * aspect))));
    args->rows = job->n / args->columns;
    job->n = args->rows * args->columns;
    rungs_input(job, "in", &args->in, RUNGS_F32, job->n);
    rungs_output(job, "out", &args->out, RUNGS_F32, job->n);
    return true;
}

static void solve(rungs_case *job) {
    const transpose_args *args = RUNGS_CASE_ARGUMENTS(transpose_args, job);
    for (uint64_t i = 0; i < job->n; i++)
        args->out[i] = args->in[i % args->rows * args->columns + i / args->rows];
    rungs_note(job, "%llu rows of %llu", (unsigned long long)args->rows,
               (unsigned long long)args->columns);
}

static const rungs_problem problem = {
    .name = "transpose",
    .summary = "the rows of a matrix of about --size floats, as columns",
    .counted = "bytes in + bytes out",
    .parameters = {{"aspect", "columns for each row", "1"}},
    .dataset = {RUNGS_F32},
    .settle = settle,
    .solve = solve,
    .presets = {.check = {"--aspect 1,0.01,7 --size 0,1,2,961,1024,1089,10007,2^20+3",
                          "--size 10007 --offset 1 --repeat 3"},
                .survey = {"--aspect 0.001,0.1,1,10,1000"}},
};
RUNGS_REGISTER_PROBLEM(problem)

static rungs_status run(const rungs_call *call) {
    const transpose_args args = *RUNGS_ARGUMENTS(transpose_args, call);
    for (uint64_t row = 0; row < args.rows; row++)
        for (uint64_t column = 0; column < args.columns; column++)
            args.out[column * args.rows + row] = args.in[row * args.columns + column];
    return RUNGS_OK;
}

static const rungs_rung rung = {.problem = "transpose",
                                .name = "cpu/scalar",
                                .idea = "Read along the rows, and write down the columns.",
                                .run = run};
RUNGS_REGISTER(rung)
