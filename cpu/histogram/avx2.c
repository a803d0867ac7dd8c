/* Compute the bins of a batch of samples in vectors (bins.h), then count them one by one.
 *
 * Work n, depth n. Two lanes may hold the same bin, so the increments cannot be a vector operation,
 * and they limit it. The gain is large where a bin takes arithmetic, as for floats, and nil where
 * the sample is its own bin. */
#include "cpu/histogram/avx2.h"

SIMD void TYPED(histogram_avx2)(const rungs_histogram_args *args, span pixels, uint64_t *counts) {
    binner how = binner_for(binning_of_call(args), NULL);
    memset(counts, 0, counters_of(args->bins) * sizeof *counts);
    count_in_batches(&how, args->samples, pixels, counts);
}

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args *args = &call->histogram;
    TYPED(histogram_avx2)(args, (span){0, args->pixels}, args->counts);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Compute bins a vector at a time, then add to their counters one by one.",
    .work = "n",
    .depth = "n",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
