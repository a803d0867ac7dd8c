/* The sort's trips through memory, for one instruction set. */
#include "cpu/sort/kernel.h"

#include <stdalign.h>

#include "cpu/sort/pieces.h"

/* The keys that are copied between two looks at whether they were in order. */
enum { FIRST_STRETCH = 64, LONGEST_STRETCH = 2048 };

/* Reversing swaps equal keys, so then they must be alike in every bit and have no values. */
SIMD_INLINE bool copy_stretch(const sort_job *job, span part, key_kind kind, bool descending) {
    const elem *restrict keys = job->keys;
    elem *restrict sorted = job->sorted;
    uint64_t last = job->n - 1;
    elem wrong = 0, has_values = job->values != NULL;
    for (uint64_t i = part.begin, end = min_u64(part.end, last); i < end; i++) {
        elem rank = rank_of(keys[i], kind), next = rank_of(keys[i + 1], kind);
        elem differ = (elem)(keys[i] != keys[i + 1]) | has_values;
        wrong |= descending ? (elem)(rank <= next) & differ : (elem)(rank > next);
        sorted[descending ? last - i : i] = keys[i];
    }
    if (part.end == job->n)
        sorted[descending ? 0 : last] = keys[last];
    if (has_values && !wrong) {
        const uint32_t *restrict values = job->values;
        uint32_t *restrict sorted_values = job->sorted_values;
        for (uint64_t i = part.begin; i < part.end; i++)
            sorted_values[descending ? last - i : i] = values[i];
    }
    return !wrong;
}

SIMD_INLINE bool copy_stretches(const sort_job *job, span part, key_kind kind, bool descending) {
    uint64_t length = FIRST_STRETCH;
    for (uint64_t i = part.begin; i < part.end; i += length, length = LONGEST_STRETCH) {
        span stretch = {i, min_u64(part.end, i + length)};
        if (!(descending ? copy_stretch(job, stretch, kind, true)
                         : copy_stretch(job, stretch, kind, false)))
            return false;
    }
    return true;
}

SIMD static bool copy_in_order(const sort_job *job, span part, bool descending) {
    return job->kind == KEY_FLOAT    ? copy_stretches(job, part, KEY_FLOAT, descending)
           : job->kind == KEY_SIGNED ? copy_stretches(job, part, KEY_SIGNED, descending)
                                     : copy_stretches(job, part, KEY_UNSIGNED, descending);
}

/* Keys go down the tree side by side, so that no step waits for the one before it. */
SIMD_INLINE void find_buckets(const elem *keys, int count, key_kind kind, const splitter_tree *tree,
                              uint8_t *buckets) {
    enum { MOST = 8 };
    elem ranks[MOST];
    size_t nodes[MOST];
    for (int i = 0; i < count; i++) {
        ranks[i] = rank_of(keys[i], kind);
        nodes[i] = 1;
    }
    for (int level = 0; level < tree->levels; level++)
        for (int i = 0; i < count; i++)
            nodes[i] = 2 * nodes[i] + (ranks[i] >= tree->nodes[nodes[i]]);
    size_t first_leaf = (size_t)1 << tree->levels;
    for (int i = 0; i < count; i++)
        buckets[i] = (uint8_t)(nodes[i] - first_leaf);
}

#if SIMD_BYTES == 64
enum { GROUP_ROWS = 4, GROUP = GROUP_ROWS * LANES };

/* A level of up to two vectors is looked up in registers. */
SIMD_INLINE lanes splitters_at(const splitter_tree *tree, int level, lanes places) {
    const elem *row = tree->nodes + (1 << level);
    if (1 << level <= 2 * LANES)
        return (lanes)BY_WIDTH(permutex2var_epi, vector_load(row), (vector)places,
                               vector_load(row + LANES));
    return (lanes)(WIDTH == 32 ? _mm512_i32gather_epi32((vector)places, row, 4)
                               : _mm512_i64gather_epi64((vector)places, row, 8));
}

SIMD_INLINE void find_group(const elem *keys, key_kind kind, const splitter_tree *tree,
                            uint8_t *buckets) {
    lanes ranks[GROUP_ROWS], places[GROUP_ROWS];
    for (int row = 0; row < GROUP_ROWS; row++) {
        ranks[row] = ranks_of(load_lanes(keys + row * LANES), kind);
        places[row] = copies_of(0);
    }
    for (int level = 0; level < tree->levels; level++)
        for (int row = 0; row < GROUP_ROWS; row++) {
            unsigned right =
                MASK_BY_WIDTH(cmpge_epu, ranks[row], splitters_at(tree, level, places[row]));
            vector left = (vector)(places[row] + places[row]);
            places[row] = (lanes)BY_WIDTH(mask_or_epi, left, right, left, (vector)copies_of(1));
        }
    for (int row = 0; row < GROUP_ROWS; row++) {
        __m128i bytes = WIDTH == 32 ? _mm512_cvtepi32_epi8((vector)places[row])
                                    : _mm512_cvtepi64_epi8((vector)places[row]);
        memcpy(buckets + row * LANES, &bytes, LANES);
    }
}
#else
enum { GROUP = 8 };

SIMD_INLINE void find_group(const elem *keys, key_kind kind, const splitter_tree *tree,
                            uint8_t *buckets) {
    find_buckets(keys, GROUP, kind, tree, buckets);
}
#endif

/* Neighbours are counted in separate tables, so that equal ones do not wait for each other. */
SIMD static void classify(const sort_job *job, span part, const splitter_tree *tree,
                          uint8_t *buckets, uint64_t *counts) {
    enum { TABLES = 4 };
    const elem *keys = job->keys;
    key_kind kind = job->kind;
    uint64_t tables[TABLES][MOST_BUCKETS] = {{0}}, i = part.begin;
    for (; i + GROUP <= part.end; i += GROUP) {
        for (size_t line = 0; line < GROUP * sizeof(elem); line += CACHE_LINE)
            __builtin_prefetch((const char *)(keys + i) + PREFETCH_BYTES + line);
        find_group(keys + i, kind, tree, buckets + i);
        for (int k = 0; k < GROUP; k += TABLES)
            for (int table = 0; table < TABLES; table++)
                tables[table][((volatile uint8_t *)buckets)[i + k + table]]++;
    }
    for (; i < part.end; i++) {
        find_buckets(keys + i, 1, kind, tree, buckets + i);
        tables[0][buckets[i]]++;
    }
    for (int bucket = 0; bucket < MOST_BUCKETS; bucket++)
        counts[bucket] =
            tables[0][bucket] + tables[1][bucket] + tables[2][bucket] + tables[3][bucket];
}

/* Write combining: each bucket's elements gather in the L1 cache, in a stage that lies on lines as
 * their destination does, and leave when it is full. */
enum { STAGE_BYTES = 2 * CACHE_LINE };

typedef struct stages {
    alignas(STAGE_BYTES) char bytes[MOST_BUCKETS][STAGE_BYTES];
    char *next[MOST_BUCKETS];
} stages;

/* Sends what has gathered since the stage's start, or since `first` if that is later. */
static inline void send_part(const char *stage, const char *first, char *end, size_t gathered) {
    size_t own = min_u64(gathered, (uint64_t)(end - first));
    memcpy(end - own, stage + gathered - own, own);
}

SIMD_INLINE void distribute_column(stages *own, const char *from, char *to, size_t size, span part,
                                   const uint8_t *buckets, int bucket_count, const uint64_t *places,
                                   bool streaming) {
    for (int bucket = 0; bucket < bucket_count; bucket++)
        own->next[bucket] = to + places[bucket] * size;
    for (uint64_t i = part.begin; i < part.end; i++) {
        size_t bucket = buckets[i];
        char *stage = own->bytes[bucket], *place = own->next[bucket], *end = place + size;
        memcpy(stage + (uintptr_t)place % STAGE_BYTES, from + i * size, size);
        own->next[bucket] = end;
        if (__builtin_expect((uintptr_t)end % STAGE_BYTES != 0, 1))
            continue;
        __builtin_prefetch(from + i * size + PREFETCH_BYTES);
        const char *first = to + places[bucket] * size;
        if (end - first < STAGE_BYTES)
            send_part(stage, first, end, STAGE_BYTES);
        else
            for (int at = 0; at < STAGE_BYTES; at += SIMD_BYTES)
                vector_put(end - STAGE_BYTES + at, vector_load(stage + at), streaming);
    }
    for (int bucket = 0; bucket < bucket_count; bucket++)
        send_part(own->bytes[bucket], to + places[bucket] * size, own->next[bucket],
                  (uintptr_t)own->next[bucket] % STAGE_BYTES);
}

SIMD static void distribute(const sort_job *job, span part, const uint8_t *buckets,
                            int bucket_count, const uint64_t *places) {
    stages own;
    bool streaming = job->n * sizeof(elem) >= STREAMING_BYTES;
    distribute_column(&own, job->keys, job->sorted, sizeof(elem), part, buckets, bucket_count,
                      places, streaming);
    if (job->values)
        distribute_column(&own, (const char *)job->values, (char *)job->sorted_values,
                          sizeof(uint32_t), part, buckets, bucket_count, places, streaming);
    streams_complete();
}

#define KERNEL_NAME(name) SIMD_NAME(name)
const sort_kernel KERNEL_NAME(TYPED(sort_kernel)) = {copy_in_order, classify, distribute,
                                                     sort_piece};
