/* Private tables, as in cpu/openmp, with bins computed by AVX2 on a pool of waiting threads. The
 * merge is parallel too: each thread adds up a range of the counters across all the tables.
 *
 * Work n + pb for b bins, depth n/p + b. One increment a sample on each core limits it. */
#include <string.h>

#include "cpu/histogram/avx2.h"
#include "cpu/histogram/tables.h"

static size_t table_size(const rungs_call *call) {
    return kept_apart(counters_of(call->histogram.bins) * sizeof(uint64_t)) / sizeof(uint64_t);
}

static uint64_t *table_of(const rungs_call *call, int part) {
    uint64_t *tables = align_pointer(call->scratch, CACHE_LINE);
    return tables + (size_t)part * table_size(call);
}

static size_t scratch_bytes(const rungs_call *call) {
    return (size_t)threads_of(call) * table_size(call) * sizeof(uint64_t) + CACHE_LINE;
}

static void count_share(void *context, int part, int parts) {
    const rungs_call *call = context;
    span pixels = span_share(call->histogram.pixels, part, parts);
    TYPED(histogram_avx2)(&call->histogram, pixels, table_of(call, part));
}

TARGET_AVX2 static void merge_share(void *context, int part, int parts) {
    const rungs_call *call = context;
    uint64_t *counts = call->histogram.counts;
    span own = span_share(counters_of(call->histogram.bins), part, parts);
    memset(counts + own.begin, 0, (own.end - own.begin) * sizeof *counts);
    for (int other = 0; other < parts; other++) {
        const uint64_t *table = table_of(call, other);
        for (uint64_t i = own.begin; i < own.end; i++)
            counts[i] += table[i];
    }
}

static rungs_status run(const rungs_call *call) {
    rungs_call job = *call;
    pool_run_parts(threads_of(call), count_share, &job);
    pool_run_parts(threads_of(call), merge_share, &job);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/pthreads",
    .variant = RUNGS_VARIANT,
    .idea = "Private tables with AVX2 binning on a pool of threads, which also share the merge.",
    .work = "n + pb",
    .depth = "n/p + b",
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_avx2,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
