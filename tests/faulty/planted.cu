// A copy that is sound, and copies that each have one fault of speed, for `rungs profile` to find.
#include "rungs_problem.h"

struct copy_args {
    const uint32_t *in;
    uint32_t *out;
    uint64_t n; // a multiple of 4096
};

static bool settle(rungs_case *job) {
    copy_args *args = RUNGS_CASE_ARGUMENTS(copy_args, job);
    args->n = job->n;
    rungs_input(job, "in", &args->in, RUNGS_U32, job->n);
    rungs_output(job, "out", &args->out, RUNGS_U32, job->n);
    return true;
}

static void solve(rungs_case *job) {
    const copy_args *args = RUNGS_CASE_ARGUMENTS(copy_args, job);
    memcpy(args->out, args->in, args->n * sizeof *args->in);
}

static const rungs_problem problem = {
    .name = "copy",
    .summary = "out = in",
    .dataset = {RUNGS_U32},
    .settle = settle,
    .solve = solve,
};
RUNGS_REGISTER_PROBLEM(problem)

constexpr int BLOCK = 256;

static __device__ uint64_t thread_index() {
    return uint64_t{blockIdx.x} * BLOCK + threadIdx.x;
}

__global__ void plain(copy_args args) {
    for (uint64_t i = thread_index(); i < args.n / 4; i += uint64_t{gridDim.x} * BLOCK)
        reinterpret_cast<uint4 *>(args.out)[i] = reinterpret_cast<const uint4 *>(args.in)[i];
}

// Neighbouring lanes are 128 bytes apart.
__global__ void strided(copy_args args) {
    uint64_t t = thread_index(), i = t / 1024 * 1024 + t % 32 * 32 + t / 32 % 32;
    args.out[i] = args.in[i];
}

// All the lanes of a warp pass their values through one bank.
__global__ void conflicts(copy_args args) {
    __shared__ volatile uint32_t tile[32][32];
    uint32_t value = args.in[thread_index()];
    for (int turn = 0; turn < 4; turn++) {
        tile[threadIdx.x % 32][threadIdx.x / 32] = value;
        value = tile[threadIdx.x % 32][threadIdx.x / 32];
    }
    args.out[thread_index()] = value;
}

// One lane in eight takes a long way round. Unsigned arithmetic wraps, so it comes back.
__global__ void divergent(copy_args args, uint32_t factor, uint32_t inverse) {
    uint32_t value = args.in[thread_index()];
    if (threadIdx.x % 8 == 0) {
#pragma unroll 1
        for (int turn = 0; turn < 32; turn++)
            value *= factor;
#pragma unroll 1
        for (int turn = 0; turn < 32; turn++)
            value *= inverse;
    }
    args.out[thread_index()] = value;
}

#define PLANTED(id, rung_name, launch)                                                             \
    static rungs_status run_##id(const rungs_call *call) {                                         \
        const copy_args args = *RUNGS_ARGUMENTS(copy_args, call);                                  \
        launch;                                                                                    \
        return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;                  \
    }                                                                                              \
    static const rungs_rung id##_rung = {.problem = "copy", .name = rung_name, .run = run_##id};   \
    RUNGS_REGISTER(id##_rung)

PLANTED(plain, "gpu/plain", (plain<<<args.n / 4 / BLOCK, BLOCK, 0, call->stream>>>(args)))
PLANTED(strided, "gpu/a", (strided<<<args.n / BLOCK, BLOCK, 0, call->stream>>>(args)))
PLANTED(conflicts, "gpu/b", (conflicts<<<args.n / BLOCK, BLOCK, 0, call->stream>>>(args)))
PLANTED(divergent, "gpu/c",
        (divergent<<<args.n / BLOCK, BLOCK, 0, call->stream>>>(args, 3, 0xaaaaaaab)))
PLANTED(few, "gpu/d", (plain<<<2, BLOCK, 0, call->stream>>>(args)))
