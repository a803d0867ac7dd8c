/* The sort of a long input of keys alone, which is a quicksort whose first pivots are the
 * splitters. Each block of the input is split by them, in the cache, on its way into the room. Each
 * bucket then gathers its stretch of every block into the output, and is sorted there. So the keys
 * go through memory twice, and no step but the sample is left to one thread. */
#ifndef RUNGS_CPU_SORT_BLOCKS_H
#define RUNGS_CPU_SORT_BLOCKS_H

#include "cpu/sort/conversions.h"
#include "cpu/sort/quicksort.h"
#include "cpu/sort/splitters.h"
#include "cpu/sort/steps.h"

/* Where blocks of the least size allow it, each worker gets several, so that a late one matters
 * less. */
enum { MOST_BLOCK_BYTES = 256 << 10, LEAST_BLOCK_BYTES = 64 << 10, BLOCKS_PER_WORKER = 4 };
enum { STRETCHES_AHEAD = 2 };

typedef struct blockwise {
    const sort_job *job;
    const splitters *limits;
    int blocks, fills;
    /* After the keys in the room, a row for each block: where each bucket's stretch starts, the
     * block's length, and its count of float zeros. */
    uint32_t *table;
    atomic_bool has_negative_zero;
    uint64_t starts[MOST_BUCKETS + 1];
    elem *zeros;
} blockwise;

static inline uint32_t *row_of(const blockwise *self, int block) {
    return self->table + (size_t)block * (size_t)(self->limits->count + 2);
}

static inline uint32_t *zeros_in(const blockwise *self, int block) {
    return row_of(self, block) + self->limits->count + 1;
}

static inline span block_of(const blockwise *self, int block) {
    return span_share(self->job->n, block, self->blocks);
}

/* Finds the starts between those of two buckets. */
static void split_between(elem *ranks, const elem *least, uint32_t *starts, int first, int end) {
    while (end - first > 1) {
        int middle = (first + end) / 2;
        starts[middle] =
            starts[first] + (uint32_t)TYPED(SIMD_NAME(partition))(
                                ranks + starts[first], starts[end] - starts[first], least[middle]);
        split_between(ranks, least, starts, first, middle);
        first = middle;
    }
}

SIMD static void split_block(void *context, int block, int worker) {
    (void)worker;
    blockwise *self = context;
    span part = block_of(self, block);
    elem *ranks = (elem *)self->job->room + part.begin;
    uint32_t *starts = row_of(self, block), n = (uint32_t)(part.end - part.begin);
    zero_tally zeros =
        write_ranks((const elem *)self->job->keys + part.begin, ranks, n, self->job->kind);
    *zeros_in(self, block) = (uint32_t)zeros.count;
    if (zeros.has_negative)
        atomic_store(&self->has_negative_zero, true);
    starts[0] = 0;
    starts[self->limits->count] = n;
    split_between(ranks, self->limits->least, starts, 0, self->limits->count);
}

/* A stretch is too short for the hardware to learn to prefetch it. */
SIMD_INLINE void gather_bucket(const blockwise *self, int bucket, elem *to) {
    enum { LINE_KEYS = CACHE_LINE / sizeof(elem), MOST_AHEAD = PAGE_BYTES / sizeof(elem) };
    const elem *room = self->job->room;
    uint64_t block_keys = block_of(self, 0).end;
    for (int block = -STRETCHES_AHEAD; block < self->blocks; block++) {
        int later = block + STRETCHES_AHEAD;
        if (later < self->blocks) {
            const uint32_t *starts = row_of(self, later) + bucket;
            __builtin_prefetch(row_of(self, later + STRETCHES_AHEAD) + bucket);
            for (uint64_t i = starts[0]; i < min_u64(starts[1], starts[0] + MOST_AHEAD);
                 i += LINE_KEYS)
                __builtin_prefetch(room + (uint64_t)later * block_keys + i, 0, PREFETCH_LOCALITY);
        }
        if (block < 0)
            continue;
        const uint32_t *starts = row_of(self, block) + bucket;
        memcpy(to, room + (uint64_t)block * block_keys + starts[0],
               (starts[1] - starts[0]) * sizeof(elem));
        to += starts[1] - starts[0];
    }
}

SIMD_INLINE void sort_bucket(const blockwise *self, int bucket) {
    elem *sorted = (elem *)self->job->sorted + self->starts[bucket];
    uint64_t n = self->starts[bucket + 1] - self->starts[bucket];
    gather_bucket(self, bucket, sorted);
    TYPED(SIMD_NAME(quicksort))(sorted, n, patience_for(n));
    turn_to_keys(sorted, n, self->job->kind);
}

/* A bucket of one rank may be most of the output, so those are written by shares of the output. */
SIMD_INLINE void fill_buckets(const blockwise *self, span part) {
    elem *sorted = self->job->sorted;
    for (int bucket = 0; bucket < self->limits->count; bucket++) {
        if (!holds_one_rank(self->limits, bucket))
            continue;
        elem key = key_of(self->limits->least[bucket], self->job->kind);
        uint64_t end = min_u64(part.end, self->starts[bucket + 1]);
        for (uint64_t i = max_u64(part.begin, self->starts[bucket]); i < end; i++)
            sorted[i] = key;
    }
}

SIMD static void write_output(void *context, int step, int worker) {
    (void)worker;
    const blockwise *self = context;
    int buckets = self->limits->count;
    if (step >= buckets)
        fill_buckets(self, span_share(self->job->n, step - buckets, self->fills));
    else if (!holds_one_rank(self->limits, step) && self->starts[step + 1] > self->starts[step])
        sort_bucket(self, step);
}

SIMD static void restore_zeros(void *context, int step, int worker) {
    (void)worker;
    const blockwise *self = context;
    elem *to = self->zeros;
    for (int block = 0; block < self->blocks * (int64_t)(step + 1) / self->fills; block++) {
        if (block >= self->blocks * (int64_t)step / self->fills)
            copy_zeros((const elem *)self->job->keys + block_of(self, block).begin, to,
                       *zeros_in(self, block));
        to += *zeros_in(self, block);
    }
}

SIMD static void sort_in_blocks(const sort_job *job, const splitters *limits, int workers) {
    enum { FILLS_PER_WORKER = 2 };
    blockwise self = {job, limits, .fills = FILLS_PER_WORKER * workers};
    uint64_t share = job->n * sizeof(elem) / (uint64_t)workers;
    self.blocks = workers * (int)max_u64(ceil_div(share, MOST_BLOCK_BYTES),
                                         min_u64(BLOCKS_PER_WORKER, share / LEAST_BLOCK_BYTES));
    self.table = (uint32_t *)((elem *)job->room + job->n);
    share_steps(workers, split_block, &self, self.blocks);
    for (int block = 0; block < self.blocks; block++)
        for (int bucket = 0; bucket <= limits->count; bucket++)
            self.starts[bucket] += row_of(&self, block)[bucket];
    share_steps(workers, write_output, &self, limits->count + self.fills);
    if (atomic_load(&self.has_negative_zero)) {
        self.zeros = first_zero(job->sorted, job->n);
        share_steps(workers, restore_zeros, &self, self.fills);
    }
}

#endif
