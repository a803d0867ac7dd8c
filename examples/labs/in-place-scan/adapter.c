/* The student's function overwrites its input, so it works on a copy whose making is not timed. */
#include "rungs_lab.h"

void prefix_sums(uint32_t *values, size_t count);

static rungs_status copy_input(const rungs_call *call) {
    memcpy(call->scan.out, call->scan.in, call->scan.n * sizeof(uint32_t));
    return RUNGS_OK;
}

static rungs_status run(const rungs_call *call) {
    prefix_sums(call->scan.out, call->scan.n);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan", .name = "cpu/mine", .variant = "sum_u32", .run = run};
static const rungs_adapter adapter = {.before = copy_input};
RUNGS_REGISTER_ADAPTED(rung, adapter)
