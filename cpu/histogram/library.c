/* The histogram: threads claim chunks and count them in private tables, which are then merged. */
#include <stdalign.h>
#include <stdatomic.h>

#include "cpu/histogram/kernel.h"
#include "cpu/runtime/arguments.h"

/* Private counters have 32 bits, so they are merged after this many pixels. */
#define PIXELS_PER_ROUND ((uint64_t)1 << 31)

typedef struct histogram_job {
    binning rule;
    table_shape shape;
    uint32_t *tables;
    int workers;
    uint64_t *counts;
    const elem *samples; /* of this round */
    uint64_t pixels;
    alignas(CACHE_LINE) _Atomic uint64_t claimed;
} histogram_job;

static uint32_t *table_of(const histogram_job *job, int worker, uint32_t way) {
    return job->tables + (size_t)worker * table_spacing(job->shape) +
           (size_t)way * job->shape.stride;
}

/* Leaves the worker's counts in its first table of each channel. */
static void count_chunks(void *context, int worker, int workers) {
    (void)workers;
    histogram_job *job = context;
    table_shape shape = job->shape;
    uint32_t channels = job->rule.channels, *tables = table_of(job, worker, 0);
    memset(tables, 0, table_spacing(shape) * sizeof *tables);

    uint64_t chunk_size = chunk_bytes_for(job->pixels * sizeof(elem)) / sizeof(elem);
    for (;;) {
        span chunk = span_piece(job->pixels, chunk_size, atomic_fetch_add(&job->claimed, 1));
        if (chunk.begin == chunk.end)
            break;
        ISA_BEST(TYPED(histogram_loops))
            ->count(&job->rule, job->samples + chunk.begin * channels,
                    (chunk.end - chunk.begin) * channels, shape, tables);
    }
    for (uint32_t way = channels; way < shape.ways; way++) {
        uint32_t *first = table_of(job, worker, way % channels),
                 *repeat = table_of(job, worker, way);
        for (size_t i = 0; i < shape.stride; i++)
            first[i] += repeat[i];
    }
}

/* Adds a share of the counters across all workers, and then to the result. */
static void merge_share(void *context, int part, int parts) {
    const histogram_job *job = context;
    span own = span_share(job->shape.stride - 1, part, parts);
    for (uint32_t channel = 0; channel < job->rule.channels; channel++) {
        uint32_t *sums = table_of(job, 0, channel);
        for (int worker = 1; worker < job->workers; worker++) {
            const uint32_t *table = table_of(job, worker, channel);
            for (uint64_t i = own.begin; i < own.end; i++)
                sums[i] += table[i];
        }
        uint64_t *counts = job->counts + channel * job->rule.bins;
        for (uint64_t i = own.begin; i < own.end; i++) {
            uint64_t bin = sizeof(elem) == 1 ? bin_of(&job->rule, (elem)i) : i;
            if (sizeof(elem) > 1 || bin < job->rule.bins)
                counts[bin] += sums[i];
        }
    }
}

static void count_round(histogram_job *job, int threads) {
    uint32_t channels = job->rule.channels;
    uint64_t table_bytes = sizeof(uint32_t) * channels * job->shape.stride;
    job->workers = pool_threads_for(threads, job->pixels * channels * sizeof(elem),
                                    max_u64(BYTES_PER_THREAD, table_bytes));
    atomic_store(&job->claimed, 0);
    pool_run_parts(job->workers, count_chunks, job);
    /* Several byte values may share a bin, so one thread merges those. */
    uint64_t merged_bytes = sizeof(elem) == 1 ? 0 : (uint64_t)job->workers * table_bytes;
    pool_run_parts(pool_threads_for(job->workers, merged_bytes, BYTES_PER_THREAD / 8), merge_share,
                   job);
}

rungs_status TYPED(rungs_histogram)(const elem *samples, uint64_t pixels, rungs_bins bins,
                                    uint64_t *counts, void *scratch, size_t scratch_bytes,
                                    int threads) {
    if (!binning_is_valid(bins, ELEM_IS_FLOAT) ||
        !is_array(samples, pixels, bins.channels * sizeof(elem)) || !counts || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (!scratch || scratch_bytes < rungs_histogram_scratch(bins, threads))
        return RUNGS_SCRATCH_TOO_SMALL;

    histogram_job job = {binning_for(bins, ELEM_IS_FLOAT), table_shape_for(bins, sizeof(elem)),
                         align_pointer(scratch, CACHE_LINE), .counts = counts};
    memset(counts, 0, counters_of(bins) * sizeof *counts);
    /* So few samples would not repay clearing and merging the tables. */
    if (pixels * bins.channels < table_spacing(job.shape)) {
        count_serial(&job.rule, samples, (span){0, pixels}, counts);
        return RUNGS_OK;
    }
    for (uint64_t done = 0; done < pixels; done += job.pixels) {
        job.samples = samples + done * bins.channels;
        job.pixels = min_u64(pixels - done, PIXELS_PER_ROUND);
        count_round(&job, threads);
    }
    return RUNGS_OK;
}
