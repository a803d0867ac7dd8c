/* Each thread adds the chunks that it claims to tables of its own, and then the threads share out
 * the merging. Neighbouring pairs use different copies of the table, so that a repeated tag does
 * not wait for its own store. Copies too large for the L1 cache are used only where neighbours
 * often agree. One more bin takes the dropped pairs, which spares a branch. */
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

#include "cpu/histogram/tables.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/lookahead.h"

enum { COPIES = 4, STEP = CACHE_LINE / sizeof(uint32_t), BATCH = 512 };
enum { PAIRS_PER_THREAD = BYTES_PER_THREAD / 16, CHUNKS_EACH = 16, MOST_CHUNK = 1 << 17 };

typedef struct tag_job {
    const uint16_t *tags;
    const uint32_t *values;
    uint64_t n, chunk_size;
    uint32_t bins;
    uint64_t *sums;
    char *scratch;
    _Atomic int joined; /* the workers that came in time, and so have tables */
    alignas(CACHE_LINE) _Atomic uint64_t claimed;
} tag_job;

/* Copies start on cache lines, and never a whole number of pages apart. */
static size_t table_length(uint32_t bins) {
    enum { LINE = CACHE_LINE / sizeof(uint64_t) };
    return round_up(bins + 1, LINE) | LINE;
}

static size_t bytes_for_each_thread(uint32_t bins) {
    return kept_apart(COPIES * table_length(bins) * sizeof(uint64_t));
}

static uint64_t *tables_of(const tag_job *job, int part) {
    return (uint64_t *)(void *)(job->scratch + (size_t)part * bytes_for_each_thread(job->bins));
}

static bool neighbours_often_agree(const uint16_t *bins) {
    enum { TRIED = 32 };
    uint16_t agreements = 0;
    for (size_t i = 0; i < TRIED; i++)
        agreements += bins[i] == bins[i + 1];
    return agreements >= TRIED / 4;
}

static inline __attribute__((always_inline)) void add_batch(const uint16_t *bins,
                                                            const uint16_t *tags,
                                                            const uint32_t *values,
                                                            uint64_t *tables, size_t apart) {
    uint64_t *copies[COPIES];
    for (size_t copy = 0; copy < COPIES; copy++)
        copies[copy] = tables + copy * apart;
    for (size_t i = 0; i < BATCH; i += STEP) {
        prefetch_beyond(values + i);
        prefetch_beyond(tags + i);
#pragma GCC unroll 16
        for (size_t j = 0; j < STEP; j++)
            copies[j % COPIES][bins[i + j]] += values[i + j];
    }
}

/* Leaves the worker's sums in its first copy. */
static void add_chunks(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    tag_job *job = context;
    size_t length = table_length(job->bins), table_bytes = length * sizeof(uint64_t);
    uint64_t *tables = memset(tables_of(job, atomic_fetch_add(&job->joined, 1)), 0, table_bytes);
    uint16_t dropped = (uint16_t)min_u64(job->bins, UINT16_MAX);
    bool copies_fit = COPIES * table_bytes <= HISTOGRAM_TABLE_BYTES, copies_used = false;
    for (;;) {
        span chunk = span_piece(job->n, job->chunk_size, atomic_fetch_add(&job->claimed, 1));
        if (chunk.begin == chunk.end)
            break;
        uint64_t i = chunk.begin;
        for (; i + BATCH <= chunk.end; i += BATCH) {
            const uint16_t *tags = job->tags + i;
            uint16_t bins[BATCH];
            for (size_t j = 0; j < BATCH; j++)
                bins[j] = tags[j] < dropped ? tags[j] : dropped;
            bool spread = copies_fit || neighbours_often_agree(bins);
            if (spread && !copies_used)
                memset(tables + length, 0, (COPIES - 1) * table_bytes);
            copies_used |= spread;
            add_batch(bins, tags, job->values + i, tables, spread ? length : 0);
        }
        for (; i < chunk.end; i++)
            tables[min_u64(job->tags[i], dropped)] += job->values[i];
    }
    for (size_t copy = 1; copies_used && copy < COPIES; copy++)
        for (size_t bin = 0; bin < length; bin++)
            tables[bin] += tables[copy * length + bin];
}

static void merge_share(void *context, int part, int parts) {
    const tag_job *job = context;
    span bins = span_share(job->bins, part, parts);
    uint64_t *sums = job->sums;
    memset(sums + bins.begin, 0, (bins.end - bins.begin) * sizeof *sums);
    for (int other = 0; other < job->joined; other++) {
        const uint64_t *from = tables_of(job, other);
        for (uint64_t bin = bins.begin; bin < bins.end; bin++)
            sums[bin] += from[bin];
    }
}

static void add_directly(const uint16_t *tags, const uint32_t *values, uint64_t n, uint32_t bins,
                         uint64_t *sums) {
    memset(sums, 0, bins * sizeof *sums);
    for (uint64_t i = 0; i < n; i++)
        if (tags[i] < bins)
            sums[tags[i]] += values[i];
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
    int parts = pool_threads_for(threads, n, PAIRS_PER_THREAD + 2 * bins);
    /* So few pairs would not repay clearing and merging the tables. */
    if (parts == 1 && n < 16 * bins + PAIRS_PER_THREAD) {
        add_directly(tags, values, n, bins, sums);
        return RUNGS_OK;
    }
    uint64_t chunk = round_up(n / CHUNKS_EACH / (uint64_t)parts + 1, 8 * BATCH);
    tag_job job = {tags,
                   values,
                   n,
                   min_u64(chunk, MOST_CHUNK),
                   bins,
                   sums,
                   align_pointer(scratch, CACHE_LINE)};
    pool_offer(parts, add_chunks, &job);
    pool_run_parts(pool_threads_for(job.joined, (uint64_t)job.joined * bins, BYTES_PER_THREAD / 32),
                   merge_share, &job);
    return RUNGS_OK;
}
