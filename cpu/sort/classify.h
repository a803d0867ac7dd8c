/* Finds each key's bucket, and counts them. */
#ifndef RUNGS_CPU_SORT_CLASSIFY_H
#define RUNGS_CPU_SORT_CLASSIFY_H

#include "cpu/simd/vector.h"
#include "cpu/sort/splitters.h"
#if SIMD_BYTES == 64
#include "cpu/sort/lanes.h"
#endif

/* Keys go down the tree side by side, so that no step waits for the one before it. */
SIMD_INLINE void find_buckets(const elem *keys, int count, key_kind kind, const splitter_tree *tree,
                              uint8_t *buckets) {
    enum { MOST = 4 };
    elem ranks[MOST];
    size_t nodes[MOST];
    UNROLLED for (int i = 0; i < count; i++) {
        ranks[i] = rank_of(keys[i], kind);
        nodes[i] = 1;
    }
    for (int level = tree->levels; level > 0; level--) {
        UNROLLED for (int i = 0; i < count; i++) {
            nodes[i] = 2 * nodes[i] + (ranks[i] > tree->nodes[nodes[i]]);
            __asm__("" : "+r"(nodes[i])); /* as vectors, these would be slower */
        }
    }
    uint32_t numbers = 0;
    UNROLLED for (int i = 0; i < count; i++) numbers |=
        (uint32_t)(nodes[i] - ((size_t)1 << tree->levels)) << 8 * i;
    memcpy(buckets, &numbers, (size_t)count);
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
                MASK_BY_WIDTH(cmpgt_epu, ranks[row], splitters_at(tree, level, places[row]));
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
enum { GROUP = 4 };

SIMD_INLINE void find_group(const elem *keys, key_kind kind, const splitter_tree *tree,
                            uint8_t *buckets) {
    find_buckets(keys, GROUP, kind, tree, buckets);
}
#endif

/* Neighbours are counted in separate tables, so that equal ones do not wait for each other. */
SIMD static void classify(const sort_job *job, span part, const splitter_tree *tree,
                          uint8_t *buckets, uint64_t *counts) {
    enum { TABLES = 4, STRETCH = 256 };
    const elem *keys = job->keys;
    key_kind kind = job->kind;
    uint64_t tables[TABLES][MOST_BUCKETS] = {{0}}, i = part.begin;
    for (; i + STRETCH <= part.end; i += STRETCH) {
        for (uint64_t at = i; at < i + STRETCH; at += GROUP) {
            for (size_t line = 0; line < GROUP * sizeof(elem); line += CACHE_LINE)
                __builtin_prefetch((const char *)(keys + at) + PREFETCH_BYTES + line);
            find_group(keys + at, kind, tree, buckets + at);
        }
        for (uint64_t at = i; at < i + STRETCH; at += 8) {
            uint64_t numbers;
            memcpy(&numbers, buckets + at, sizeof numbers);
            UNROLLED for (int k = 0; k < 8; k++) tables[k % TABLES][numbers >> 8 * k & 255]++;
        }
    }
    for (; i < part.end; i++) {
        find_buckets(keys + i, 1, kind, tree, buckets + i);
        tables[0][buckets[i]]++;
    }
    for (int bucket = 0; bucket < MOST_BUCKETS; bucket++)
        counts[bucket] =
            tables[0][bucket] + tables[1][bucket] + tables[2][bucket] + tables[3][bucket];
}

#endif
