/* A whole problem in one file: out = a * x + y. rungs_problem.h describes every field.
 *
 *     rungs run --plugin examples/saxpy.c
 */
#include <float.h>
#include <math.h>

#include "rungs_problem.h"

typedef struct saxpy_args {
    const float *x, *y;
    float *out;
    uint64_t n;
    float a;
} saxpy_args;

/* A rung may round the product or fuse it, and the sum may cancel, so the terms set the bound. */
static double error_bound(const rungs_case *job, uint64_t i, double found, unsigned flags) {
    (void)found, (void)flags;
    const saxpy_args *args = RUNGS_ARGUMENTS(saxpy_args, &job->call);
    return FLT_EPSILON * (fabs((double)args->a * args->x[i]) + fabsf(args->y[i]) + FLT_MIN);
}

/* Throughput counts the bytes of these buffers. The first gets --data. */
static bool settle(rungs_case *job) {
    saxpy_args *args = RUNGS_CASE_ARGUMENTS(saxpy_args, job);
    double a;
    if (!rungs_real_parameter(job, "a", -FLT_MAX, FLT_MAX, &a))
        return false;
    args->a = (float)a;
    args->n = job->n;
    rungs_input(job, "x", &args->x, RUNGS_F32, job->n);
    rungs_input(job, "y", &args->y, RUNGS_F32, job->n);
    rungs_output(job, "out", &args->out, RUNGS_F32, job->n)->error_bound = error_bound;
    return true;
}

/* The reference. Without one, the first rung's answer is taken as right. */
static void solve(rungs_case *job) {
    const saxpy_args *args = RUNGS_CASE_ARGUMENTS(saxpy_args, job);
    for (uint64_t i = 0; i < args->n; i++)
        args->out[i] = (float)((double)args->a * args->x[i] + args->y[i]);
}

static const rungs_problem problem = {
    .name = "saxpy",
    .summary = "a * x + y, in floats",
    .parameters = {{"a", "the factor", "2.5"}},
    .dataset = {RUNGS_F32},
    .settle = settle,
    .solve = solve,
};
RUNGS_REGISTER_PROBLEM(problem)

static rungs_status run(const rungs_call *call) {
    const saxpy_args args = *RUNGS_ARGUMENTS(saxpy_args, call);
    for (uint64_t i = 0; i < args.n; i++)
        args.out[i] = args.a * args.x[i] + args.y[i];
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "saxpy", .name = "cpu/loop", .idea = "One element after another.", .run = run};
RUNGS_REGISTER(rung)
