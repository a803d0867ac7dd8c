/* The plain loop with an array reduction: OpenMP gives each of p threads a private table of zeros,
 * and adds the tables up at the end.
 *
 * Work n + pb for b bins, depth n/p + pb. Threads share nothing while they count, so it scales;
 * each has the limits of cpu/scalar. With many bins and few samples, the merge is most of the time.
 */
#include "cpu/histogram/serial.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    rungs_histogram_args args = call->histogram;
    binning rule = binning_for(args.bins, ELEM_IS_FLOAT);
    uint64_t *counts = args.counts;
    size_t counters = counters_of(args.bins);
    int parts = threads_of(call);
    memset(counts, 0, counters * sizeof *counts);

#pragma omp parallel for num_threads(parts) schedule(static, 1) reduction(+ : counts[:counters])
    for (int part = 0; part < parts; part++)
        count_serial(&rule, args.samples, span_share(args.pixels, part, parts), counts);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/openmp",
    .variant = RUNGS_VARIANT,
    .idea =
        "The plain loop with an array reduction: a private table for each thread, then a merge.",
    .work = "n + pb",
    .depth = "n/p + pb",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
