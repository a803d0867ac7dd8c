/* Moves a chunk's keys and values to their buckets, in order. */
#ifndef RUNGS_CPU_SORT_DISTRIBUTE_H
#define RUNGS_CPU_SORT_DISTRIBUTE_H

#include <stdalign.h>

#include "cpu/simd/vector.h"
#include "cpu/sort/splitters.h"

/* For an output that fits the caches. No hardware prefetcher follows so many places at once. */
SIMD_INLINE void scatter_pairs(const sort_job *job, uint64_t i, int count, const uint8_t *buckets,
                               uint64_t *next) {
    elem keys[BATCH];
    uint32_t values[BATCH], numbers = 0;
    uint64_t places[BATCH];
    memcpy(&numbers, buckets + i, (size_t)count);
    for (int k = 0; k < count; k++) {
        keys[k] = ((const elem *)job->keys)[i + k];
        values[k] = job->values[i + k];
    }
    for (int k = 0; k < count; k++)
        places[k] = next[numbers >> 8 * k & 255]++;
    for (int k = 0; k < count; k++) {
        elem *key = (elem *)job->sorted + places[k];
        uint32_t *value = job->sorted_values + places[k];
        *key = keys[k];
        *value = values[k];
        __builtin_prefetch((char *)key + CACHE_LINE, 1);
        __builtin_prefetch((char *)value + CACHE_LINE, 1);
    }
}

/* Write combining, for a longer output: each bucket's elements gather in the L1 cache, in a stage
 * that lies on lines as their destination does, and bypass the caches when it is full. */
enum { STAGE_BYTES = 2 * CACHE_LINE };

typedef struct stages {
    alignas(STAGE_BYTES) char bytes[MOST_BUCKETS][STAGE_BYTES];
    char *next[MOST_BUCKETS];
} stages;

typedef struct column {
    const char *from;
    char *to;
    size_t size;
    const uint64_t *places;
} column;

/* Sends what has gathered since the stage's start, or since `first` if that is later. */
SIMD static __attribute__((noinline)) void send_stage(const char *stage, const char *first,
                                                      char *end, size_t gathered) {
    size_t own = min_u64(gathered, (uint64_t)(end - first));
    if (own < STAGE_BYTES)
        memcpy(end - own, stage + (uintptr_t)(end - own) % STAGE_BYTES, own);
    else
        for (int at = 0; at < STAGE_BYTES; at += SIMD_BYTES)
            vector_stream(end - STAGE_BYTES + at, vector_load(stage + at));
}

SIMD_INLINE void stage_elements(stages *own, column moved, uint64_t i, int count,
                                const uint8_t *buckets) {
    uint64_t elements[BATCH] = {0};
    uint32_t numbers = 0;
    char *places[BATCH];
    memcpy(&numbers, buckets + i, (size_t)count);
    for (int k = 0; k < count; k++)
        memcpy(&elements[k], moved.from + (i + k) * moved.size, moved.size);
    for (int k = 0; k < count; k++) {
        char **next = &own->next[numbers >> 8 * k & 255];
        places[k] = *next;
        *next += moved.size;
    }
    UNROLLED for (int k = 0; k < count; k++) {
        size_t bucket = numbers >> 8 * k & 255, within = (uintptr_t)places[k] % STAGE_BYTES;
        memcpy(own->bytes[bucket] + within, &elements[k], moved.size);
        if (__builtin_expect(within == STAGE_BYTES - moved.size, 0))
            send_stage(own->bytes[bucket], moved.to + moved.places[bucket] * moved.size,
                       places[k] + moved.size, STAGE_BYTES);
    }
}

SIMD_INLINE void combine_writes(stages *own, column moved, span part, const uint8_t *buckets,
                                int bucket_count) {
    for (int bucket = 0; bucket < bucket_count; bucket++)
        own->next[bucket] = moved.to + moved.places[bucket] * moved.size;
    uint64_t i = part.begin;
    for (; i + BATCH <= part.end; i += BATCH) {
        __builtin_prefetch(moved.from + i * moved.size + PREFETCH_BYTES);
        stage_elements(own, moved, i, BATCH, buckets);
    }
    for (; i < part.end; i++)
        stage_elements(own, moved, i, 1, buckets);
    for (int bucket = 0; bucket < bucket_count; bucket++)
        send_stage(own->bytes[bucket], moved.to + moved.places[bucket] * moved.size,
                   own->next[bucket], (uintptr_t)own->next[bucket] % STAGE_BYTES);
}

SIMD static void distribute(const sort_job *whole, span part, const uint8_t *buckets,
                            int bucket_count, const uint64_t *places) {
    const sort_job job = *whole;
    if (job.values && job.n * sizeof(elem) < STREAMING_BYTES) {
        uint64_t next[MOST_BUCKETS], i = part.begin;
        memcpy(next, places, (size_t)bucket_count * sizeof *next);
        for (; i + BATCH <= part.end; i += BATCH)
            scatter_pairs(&job, i, BATCH, buckets, next);
        for (; i < part.end; i++)
            scatter_pairs(&job, i, 1, buckets, next);
        return;
    }
    stages own;
    column keys = {job.keys, job.sorted, sizeof(elem), places};
    column values = {(const char *)job.values, (char *)job.sorted_values, sizeof(uint32_t), places};
    combine_writes(&own, keys, part, buckets, bucket_count);
    if (job.values)
        combine_writes(&own, values, part, buckets, bucket_count);
    streams_complete();
}

#endif
