/* Each of p threads owns a range of the bins. It reads every sample, and counts only its own.
 *
 * Work np, depth n. There are no atomics and no merge, and a thread's counters take 1/p of the
 * cache. But every thread does all the reading and binning, so it cannot beat one core unless the
 * whole table is too large for that core's cache. */
#include "cpu/histogram/serial.h"
#include "cpu/runtime/rung.h"

/* Owners count in scratch, a cache line apart, or neighbours would fight over the line between. */
static size_t table_size(rungs_bins bins, int owners) {
    return round_up(ceil_div(bins.bins, (uint64_t)owners) * bins.channels,
                    CACHE_LINE / sizeof(uint64_t));
}

static size_t scratch_bytes(const rungs_call *call) {
    int owners = threads_of(call);
    return (size_t)owners * table_size(call->histogram.bins, owners) * sizeof(uint64_t) +
           CACHE_LINE;
}

static inline void count_owned(const rungs_histogram_args *args, uint32_t channels, span owned,
                               uint64_t *table) {
    const elem *samples = args->samples;
    binning rule = binning_of_call(args);
    uint64_t pixels = args->pixels, width = owned.end - owned.begin;
    memset(table, 0, channels * width * sizeof *table);
    for (uint64_t pixel = 0; pixel < pixels; pixel++) {
        for (uint32_t channel = 0; channel < channels; channel++) {
            uint64_t place = bin_of(&rule, samples[pixel * channels + channel]) - owned.begin;
            if (place < width)
                table[channel * width + place]++;
        }
    }
    for (uint32_t channel = 0; channel < channels; channel++)
        memcpy(args->counts + channel * rule.bins + owned.begin, table + channel * width,
               width * sizeof *table);
}

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args *args = &call->histogram;
    uint64_t *tables = align_pointer(call->scratch, CACHE_LINE);
    int owners = threads_of(call);
    uint64_t bins_each = ceil_div(args->bins.bins, (uint64_t)owners);

#pragma omp parallel for num_threads(owners) schedule(static, 1)
    for (uint64_t owner = 0; owner < ceil_div(args->bins.bins, bins_each); owner++) {
        span owned = span_piece(args->bins.bins, bins_each, owner);
        uint64_t *table = tables + owner * table_size(args->bins, owners);
        if (args->bins.channels == 1)
            count_owned(args, 1, owned, table);
        else
            count_owned(args, 3, owned, table);
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/bin-owner",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread reads every sample, and counts only those in its own range of bins.",
    .work = "np",
    .depth = "n",
    .knobs = {RUNGS_KNOB_THREADS},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
