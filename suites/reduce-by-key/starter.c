/* A reduction by key to start from: for each run of equal keys, its key and the sum of its values.
 * Outputs arrive full of junk, and any length may be 0. */
#include "suites/reduce-by-key/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_key_args *args = RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call);
    const size_t size = args->keys.size; /* 4 or 8 bytes */
    const char *key = args->keys.in;
    const uint32_t *in = args->in;
    uint32_t *out = args->out;
    uint64_t runs = 0;
    for (uint64_t i = 0; i < args->n; i++, key += size) {
        if (i == 0 || memcmp(key - size, key, size) != 0) {
            memcpy((char *)args->keys.out + runs * size, key, size);
            out[runs++] = 0;
        }
        out[runs - 1] += in[i];
    }
    *args->runs = runs;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce-by-key",
    .name = "cpu/starter",
    .variant = "sum_u32",
    .idea = "One loop starts a new sum wherever the key changes.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
