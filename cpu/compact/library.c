#include "cpu/compact/job.h"
#include "cpu/runtime/arguments.h"

rungs_status TYPED(rungs_compact)(const elem *in, elem *out, uint64_t n, uint64_t *kept,
                                  int threads) {
    uint64_t bytes = n * sizeof(elem);
    if (!is_array(in, n, sizeof(elem)) || !is_array(out, n, sizeof(elem)) || !kept || threads < 0 ||
        overlap(in, bytes, out, bytes))
        return RUNGS_BAD_ARGUMENT;

    select_job job = compaction(in, out, bytes >= STREAMING_BYTES);
    pipeline plan = {ISA_BEST(TYPED(compact_stages)), &job, in, n, sizeof(elem), {0}};
    *kept = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
}
