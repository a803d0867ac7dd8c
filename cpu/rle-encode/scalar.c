/* One loop walks to the end of each run, and writes its value and length.
 *
 * Work n, depth n. Long runs cost a comparison a byte; short ones cost a mispredicted branch each.
 */
#include "core/portable.h"
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    rungs_rle_encode_args args = call->rle_encode;
    uint64_t runs = 0;
    for (uint64_t start = 0, end; start < args.n; start = end) {
        uint8_t value = args.in[start];
        uint64_t limit = min_u64(args.n, start + RUNGS_MAX_RUN);
        end = start + 1;
        while (end < limit && args.in[end] == value)
            end++;
        args.values[runs] = value;
        args.lengths[runs++] = (uint32_t)(end - start);
    }
    *args.runs = runs;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/scalar",
    .idea = "One loop walks to the end of each run, and writes its value and length.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
