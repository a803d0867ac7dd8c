/* One loop finds each sample's bin and adds one to its counter (count_pixels in serial.h).
 *
 * Work n, depth n. A load and a store for each sample limit it. When neighbours share a bin, each
 * increment also waits for the one before, so flat data can be slower than noise. */
#include "cpu/histogram/serial.h"

static rungs_status run(const rungs_call *call) {
    rungs_histogram_args args = call->histogram;
    binning rule = binning_of_call(&args);
    memset(args.counts, 0, counters_of(args.bins) * sizeof *args.counts);
    count_serial(&rule, args.samples, (span){0, args.pixels}, args.counts);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop finds each sample's bin and adds one to its counter.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
