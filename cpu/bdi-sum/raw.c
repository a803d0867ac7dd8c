/* What compression has to beat: the tuned reduction of the uncompressed words.
 *
 * Work n, depth n/(pw). Memory limits it. */
#include "suites/bdi-sum/raw.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_sum_args *args = &call->bdi_sum;
    *args->status = RUNGS_OK;
    return rungs_reduce_sum_u32(args->data, args->sum, ceil_div(args->n, 4), threads_of(call));
}

static const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "cpu/raw",
    .idea = "Sum the uncompressed words.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_raw_data,
    .run = run,
};
RUNGS_REGISTER(rung)
