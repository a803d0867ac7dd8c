/* One loop that combines values until the key changes.
 *
 * Work n, depth n. Long runs are limited by the chain of combines, and short ones of uneven length
 * by the mispredicted branch at each run's end. */
#include "core/operator.h"
#include "suites/reduce-by-key/arguments.h"

static inline uint64_t reduce_runs(rungs_reduce_by_key_args args, size_t key_size) {
    const char *key = args.keys.in;
    const elem *in = args.in;
    elem *out = args.out;
    uint64_t runs = 0;
    carry total = widen(identity());
    for (uint64_t i = 0; i < args.n; i++, key += key_size) {
        total = combine_carries(total, widen(in[i]));
        if (i + 1 == args.n || __builtin_memcmp(key, key + key_size, key_size) != 0) {
            __builtin_memcpy((char *)args.keys.out + runs * key_size, key, key_size);
            out[runs++] = narrow(total);
            total = widen(identity());
        }
    }
    return runs;
}

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_key_args *args = RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call);
    *args->runs = args->keys.size == 4 ? reduce_runs(*args, 4) : reduce_runs(*args, 8);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce-by-key",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop combines values until the key changes.",
    .work = "n",
    .depth = "n",
    .flags = RUNGS_REPEATABLE,
    .run = run,
};
RUNGS_REGISTER(rung)
