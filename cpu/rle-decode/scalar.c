/* One loop over the runs, and one inside it over each run's bytes.
 *
 * Work n + r for r runs, and the same depth. One store a byte limits it, and with short runs the
 * mispredicted end of each inner loop. */
#include "cpu/rle-decode/pieces.h"

static rungs_status run(const rungs_call *call) {
    rungs_rle_decode_args args = call->rle_decode;
    uint64_t start = 0;
    for (uint64_t r = 0; r < args.runs; r++) {
        uint8_t value = args.values[r];
        uint64_t end = start + args.lengths[r];
        if (end <= args.capacity)
            for (uint64_t i = start; i < end; i++)
                args.out[i] = value;
        start = end;
    }
    report_length(&args, start);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/scalar",
    .idea = "One loop over the runs writes each one's value as often as its length says.",
    .work = "n + r",
    .depth = "n + r",
    .run = run,
};
RUNGS_REGISTER(rung)
