/* One loop over the runs, and one inside it over each run's elements.
 *
 * Work n + r for r runs, and the same depth. One store an element limits it, and with short runs
 * the mispredicted end of each inner loop. */
#include "cpu/rle-decode/pieces.h"
#include "suites/rle/elements.h"

static rungs_status run(const rungs_call *call) {
    rungs_rle_decode_args args = call->rle_decode;
    const elem *values = elements_in(args.values);
    elem *out = elements_out(args.out);
    uint64_t start = 0;
    for (uint64_t r = 0; r < args.runs; r++) {
        elem value = values[r];
        uint64_t end = start + args.lengths[r];
        if (end <= args.capacity)
            for (uint64_t i = start; i < end; i++)
                out[i] = value;
        start = end;
    }
    report_length(&args, start);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop over the runs writes each one's value as often as its length says.",
    .work = "n + r",
    .depth = "n + r",
    .run = run,
};
RUNGS_REGISTER(rung)
