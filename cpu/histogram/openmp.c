/* The plain loop with a reduction: each of p threads counts in a private table of zeros, and the
 * tables are added up at the end. OpenMP's own array reduction does just that, but it puts the
 * tables on the threads' stacks, which a large one overflows.
 *
 * Work n + pb for b bins, depth n/p + pb. Threads share nothing while they count, so it scales;
 * each has the limits of cpu/scalar. With many bins and few samples, the merge is most of the time.
 */
#include "cpu/histogram/serial.h"
#include "cpu/histogram/tables.h"
#include "cpu/runtime/rung.h"

static size_t table_spacing(const rungs_call *call) {
    return kept_apart(counters_of(call->histogram.bins) * sizeof(uint64_t));
}

static size_t scratch_bytes(const rungs_call *call) {
    return (size_t)threads_of(call) * table_spacing(call) + CACHE_LINE;
}

static rungs_status run(const rungs_call *call) {
    rungs_histogram_args args = call->histogram;
    binning rule = binning_of_call(&args);
    size_t counters = counters_of(args.bins);
    char *tables = align_pointer(call->scratch, CACHE_LINE);
    int parts = threads_of(call);
    memset(args.counts, 0, counters * sizeof *args.counts);

#pragma omp parallel for num_threads(parts) schedule(static, 1)
    for (int part = 0; part < parts; part++) {
        uint64_t *own =
            memset(tables + (size_t)part * table_spacing(call), 0, counters * sizeof *own);
        count_serial(&rule, args.samples, span_share(args.pixels, part, parts), own);
#pragma omp critical
        for (size_t i = 0; i < counters; i++)
            args.counts[i] += own[i];
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/openmp",
    .variant = RUNGS_VARIANT,
    .idea = "The plain loop with a reduction: a private table for each thread, then a merge.",
    .work = "n + pb",
    .depth = "n/p + pb",
    .knobs = {RUNGS_KNOB_THREADS},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
