/* The histogram: threads claim chunks and count them in private tables, which are then merged. */
#include "cpu/histogram/kernel.h"
#include "cpu/runtime/arguments.h"
#include "suites/histogram/float_mode.h"

/* Private counters have 32 bits, so they are merged after this many pixels. */
#define PIXELS_PER_ROUND ((uint64_t)1 << 31)

/* Each worker gets about this many chunks, so that they finish together. */
enum { CHUNKS_EACH = 16, LEAST_CHUNK_PIXELS = 4096, MOST_CHUNK_BYTES = 1 << 20 };

/* So few are counted before vectors could be set up. */
enum { FEW_SAMPLES = 192 };

typedef struct histogram_job {
    binning rule;
    binning counted; /* what the tables count by */
    table_shape shape;
    char *scratch;
    int workers;
    _Atomic int joined; /* the workers that came in time, and so have tables */
    uint64_t *counts;
    sample_supply supply; /* of this round */
} histogram_job;

static uint32_t *table_of(const histogram_job *job, int worker, uint32_t channel) {
    void *tables = job->scratch + (size_t)worker * job->shape.spacing + job->shape.edge_bytes;
    return (uint32_t *)tables + (size_t)channel * job->shape.stride;
}

static void count_chunks(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    histogram_job *job = context;
    char *own = job->scratch + (size_t)atomic_fetch_add(&job->joined, 1) * job->shape.spacing;
    ISA_BEST(TYPED(histogram_loops))->count_chunks(&job->counted, &job->supply, job->shape, own);
}

/* Adds a share of the counters across all workers, and then to the result. */
static void merge_share(void *context, int part, int parts) {
    const histogram_job *job = context;
    span own = span_share(sizeof(elem) == 1 ? BYTE_VALUES : job->counted.bins, part, parts);
    bool by_value = sizeof(elem) == 1 || job->counted.bins != job->rule.bins;
    int64_t least = sizeof(elem) == 1 ? 0 : job->counted.first;
    for (uint32_t channel = 0; channel < job->rule.channels; channel++) {
        uint32_t *sums = table_of(job, 0, channel);
        for (int worker = 1; worker < job->joined; worker++) {
            const uint32_t *table = table_of(job, worker, channel);
            for (uint64_t i = own.begin; i < own.end; i++)
                sums[i] += table[i];
        }
        uint64_t *counts = job->counts + channel * job->rule.bins;
        for (uint64_t i = own.begin; i < own.end; i++) {
            uint64_t bin = by_value ? bin_of_integer(&job->rule, least + (int64_t)i) : i;
            if (sizeof(elem) > 1 || bin < job->rule.bins)
                counts[bin] += sums[i];
        }
    }
}

static void count_round(histogram_job *job, const elem *samples, uint64_t pixels) {
    uint32_t channels = job->rule.channels;
    uint64_t chunk = round_up(pixels / CHUNKS_EACH / (uint64_t)job->workers + 1,
                              LEAST_CHUNK_PIXELS * (sizeof(elem) == 1 ? 8 : 1));
    job->supply.samples = samples;
    job->supply.count = pixels * channels;
    job->supply.chunk_size = min_u64(chunk, MOST_CHUNK_BYTES / sizeof(elem)) * channels;
    atomic_store(&job->supply.claimed, 0);
    atomic_store(&job->joined, 0);
    pool_offer(job->workers, count_chunks, job);
    /* Several byte values may share a bin, so one thread merges those. */
    uint64_t merged = sizeof(elem) == 1 ? 0 : (uint64_t)job->joined * channels * job->counted.bins;
    pool_run_parts(pool_threads_for(job->joined, merged, BYTES_PER_THREAD / 32), merge_share, job);
}

/* Tables must repay their clearing and merging. For bytes they save the binning too, if any. */
static bool is_too_short_for_tables(const histogram_job *job, uint64_t samples) {
    uint64_t counters = (uint64_t)job->shape.ways * job->shape.stride;
    if (sizeof(elem) == 1 && !has_a_bin_per_value(&job->rule))
        return samples < 2 * counters;
    return samples < (job->workers == 1 ? 4 * counters + 4096 : counters + counters / 2);
}

/* Where integers' bins outnumber the values in their range, the values are counted, which needs no
 * arithmetic and keeps the counters together. */
static binning counted_binning(const binning *rule) {
    if (ELEM_IS_FLOAT || sizeof(elem) == 1 || rule->hi - rule->lo >= rule->bins)
        return *rule;
    return binning_for(
        (rungs_bins){(uint32_t)(rule->hi - rule->lo), rule->channels, rule->lo, rule->hi}, false);
}

IN_DEFAULT_MODE static rungs_status check_and_count(const elem *samples, uint64_t pixels,
                                                    rungs_bins bins, uint64_t *counts,
                                                    void *scratch, size_t scratch_bytes,
                                                    int threads) {
    uint32_t channels = channels_of(bins);
    if (!binning_is_valid(bins, ELEM_IS_FLOAT) ||
        !is_array(samples, pixels, channels * sizeof(elem)) || !counts || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (!scratch || scratch_bytes < rungs_histogram_scratch(bins, threads))
        return RUNGS_SCRATCH_TOO_SMALL;

    binning rule = binning_for(bins, ELEM_IS_FLOAT);
    memset(counts, 0, counters_of(bins) * sizeof *counts);
    if (pixels * channels <= FEW_SAMPLES) {
        count_serial(&rule, samples, (span){0, pixels}, counts);
        return RUNGS_OK;
    }
    histogram_job job = {rule,
                         counted_binning(&rule),
                         table_shape_for(bins, sizeof(elem)),
                         align_pointer(scratch, CACHE_LINE),
                         histogram_threads(bins, sizeof(elem), pixels, threads),
                         .counts = counts};
    if (is_too_short_for_tables(&job, pixels * channels)) {
        ISA_BRIEF(TYPED(histogram_loops))->count_directly(&job.rule, samples, pixels, counts);
        return RUNGS_OK;
    }
    for (uint64_t done = 0; done < pixels; done += PIXELS_PER_ROUND)
        count_round(&job, samples + done * channels, min_u64(pixels - done, PIXELS_PER_ROUND));
    return RUNGS_OK;
}

rungs_status TYPED(rungs_histogram)(const elem *samples, uint64_t pixels, rungs_bins bins,
                                    uint64_t *counts, void *scratch, size_t scratch_bytes,
                                    int threads) {
    if (!ELEM_IS_FLOAT)
        return check_and_count(samples, pixels, bins, counts, scratch, scratch_bytes, threads);
    femode_t callers = enter_default_mode();
    rungs_status status =
        check_and_count(samples, pixels, bins, counts, scratch, scratch_bytes, threads);
    fesetmode(&callers);
    return status;
}
