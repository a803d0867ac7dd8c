#include "cpu/reduce-by-key/job.h"
#include "cpu/runtime/arguments.h"

static bool are_apart(rungs_keys keys, const elem *in, const elem *out, uint64_t n) {
    uint64_t key_bytes = n * keys.size, bytes = n * sizeof(elem);
    return !overlap(keys.out, key_bytes, keys.in, key_bytes) &&
           !overlap(keys.out, key_bytes, in, bytes) && !overlap(keys.out, key_bytes, out, bytes) &&
           !overlap(out, bytes, keys.in, key_bytes) && !overlap(out, bytes, in, bytes);
}

rungs_status TYPED(rungs_reduce_by_key)(rungs_keys keys, const elem *in, elem *out, uint64_t n,
                                        uint64_t *runs, int threads) {
    if ((keys.size != 4 && keys.size != 8) || !is_array(keys.in, n, keys.size) ||
        !is_array(keys.out, n, keys.size) || !is_array(in, n, sizeof(elem)) ||
        !is_array(out, n, sizeof(elem)) || !runs || threads < 0 || !are_apart(keys, in, out, n))
        return RUNGS_BAD_ARGUMENT;

    keyed_job job = {keys, in, out, n,
                     .streaming = n * (keys.size + sizeof(elem)) >= STREAMING_BYTES};
    pipeline plan = {ISA_BEST(TYPED(reduce_by_key_stages)), &job, keys.in, n, keys.size,
                     summary_of_runs(0, widen(identity()))};
    *runs = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
}
