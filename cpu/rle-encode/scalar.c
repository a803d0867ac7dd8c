/* One loop walks to the end of each run, and writes its value and length.
 *
 * Work n, depth n. Long runs cost a comparison an element; short ones cost a mispredicted branch
 * each.
 */
#include "suites/rle/elements.h"

static rungs_status run(const rungs_call *call) {
    rungs_rle_encode_args args = call->rle_encode;
    const elem *in = elements_in(args.in);
    elem *values = elements_out(args.values);
    uint64_t runs = 0;
    for (uint64_t start = 0, end; start < args.n; start = end) {
        elem value = in[start];
        uint64_t limit = min_u64(args.n, start + RUNGS_MAX_RUN);
        end = start + 1;
        while (end < limit && in[end] == value)
            end++;
        values[runs] = value;
        args.lengths[runs++] = (uint32_t)(end - start);
    }
    *args.runs = runs;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop walks to the end of each run, and writes its value and length.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
