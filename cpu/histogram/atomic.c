/* Every thread adds to the one table, with atomic increments.
 *
 * Work n, depth n/p at best, and n when all samples share a bin. A counter's cache line must move
 * to a core before that core can add to it, so with few bins more threads only make it slower. */
#include "cpu/histogram/serial.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    rungs_histogram_args args = call->histogram;
    const elem *samples = args.samples;
    binning rule = binning_of_call(&args);
    memset(args.counts, 0, counters_of(args.bins) * sizeof *args.counts);

#pragma omp parallel for num_threads(threads_of(call)) schedule(static) firstprivate(rule)
    for (uint64_t pixel = 0; pixel < args.pixels; pixel++) {
        for (uint32_t channel = 0; channel < rule.channels; channel++) {
            uint32_t bin = bin_of(&rule, samples[pixel * rule.channels + channel]);
            if (bin < rule.bins) {
#pragma omp atomic
                args.counts[channel * rule.bins + bin]++;
            }
        }
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/atomic",
    .variant = RUNGS_VARIANT,
    .idea = "All threads add to one shared table with atomic increments.",
    .work = "n",
    .depth = "n/p to n",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
