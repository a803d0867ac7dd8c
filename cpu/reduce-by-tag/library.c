/* Each thread adds its share to tables of its own, and then the threads share out the merging.
 * Neighbouring pairs use different tables, so that a repeated tag does not wait for its own store.
 * One more bin takes the dropped pairs, which spares a branch. */
#include <string.h>

#include "cpu/runtime/arguments.h"
#include "cpu/runtime/lookahead.h"
#include "rungs.h"

enum { MOST_COPIES = 4, PAIR_BYTES = 6, STEP = CACHE_LINE / sizeof(uint32_t) };

typedef struct tag_job {
    const uint16_t *tags;
    const uint32_t *values;
    uint64_t n;
    uint32_t bins;
    uint64_t *sums, *tables;
    int parts;
} tag_job;

/* Tables start on cache lines, and never a whole number of pages apart. */
static size_t table_length(uint32_t bins) {
    return round_up(bins + 1, CACHE_LINE / sizeof(uint64_t));
}

static size_t copies_for(uint32_t bins) {
    return MOST_COPIES * table_length(bins) * sizeof(uint64_t) <= HISTOGRAM_TABLE_BYTES
               ? MOST_COPIES
               : 1;
}

static inline __attribute__((always_inline)) void add_pairs(tag_job job, span share,
                                                            uint64_t *tables, size_t copies) {
    size_t length = table_length(job.bins);
    uint64_t i = share.begin;
    for (; i + STEP <= share.end; i += STEP) {
        prefetch_beyond(job.values + i);
        prefetch_beyond(job.tags + i);
        for (size_t j = 0; j < STEP; j++)
            tables[j % copies * length + min_u64(job.tags[i + j], job.bins)] += job.values[i + j];
    }
    for (; i < share.end; i++)
        tables[min_u64(job.tags[i], job.bins)] += job.values[i];
}

static void add_share(void *context, int part, int parts) {
    const tag_job *job = context;
    size_t copies = copies_for(job->bins), own = copies * table_length(job->bins);
    uint64_t *tables = memset(job->tables + (size_t)part * own, 0, own * sizeof *tables);
    if (copies == MOST_COPIES)
        add_pairs(*job, span_share(job->n, part, parts), tables, MOST_COPIES);
    else
        add_pairs(*job, span_share(job->n, part, parts), tables, 1);
}

static void merge_share(void *context, int part, int parts) {
    const tag_job *job = context;
    span bins = span_share(job->bins, part, parts);
    memset(job->sums + bins.begin, 0, (bins.end - bins.begin) * sizeof *job->sums);
    for (size_t table = 0; table < (size_t)job->parts * copies_for(job->bins); table++) {
        const uint64_t *from = job->tables + table * table_length(job->bins);
        for (uint64_t bin = bins.begin; bin < bins.end; bin++)
            job->sums[bin] += from[bin];
    }
}

static size_t bytes_for_each_thread(uint32_t bins) {
    return copies_for(bins) * table_length(bins) * sizeof(uint64_t);
}

size_t rungs_reduce_by_tag_scratch(uint32_t bins, int threads) {
    return (size_t)pool_threads(threads) * bytes_for_each_thread(bins) + CACHE_LINE;
}

rungs_status rungs_reduce_by_tag(const uint16_t *tags, const uint32_t *values, uint64_t n,
                                 uint32_t bins, uint64_t *sums, void *scratch, size_t scratch_bytes,
                                 int threads) {
    if (!is_array(tags, n, sizeof *tags) || !is_array(values, n, sizeof *values) || !sums ||
        bins < 1 || bins > RUNGS_MAX_BINS || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (!scratch || scratch_bytes < rungs_reduce_by_tag_scratch(bins, threads))
        return RUNGS_SCRATCH_TOO_SMALL;
    uint64_t own_bytes = bytes_for_each_thread(bins);
    int parts = pool_threads_for(threads, n * PAIR_BYTES, max_u64(BYTES_PER_THREAD, own_bytes));
    tag_job job = {tags, values, n, bins, sums, align_pointer(scratch, CACHE_LINE), parts};
    pool_run_parts(parts, add_share, &job);
    pool_run_parts(pool_threads_for(parts, (uint64_t)parts * own_bytes, BYTES_PER_THREAD),
                   merge_share, &job);
    return RUNGS_OK;
}
