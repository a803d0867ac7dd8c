/* The sort's steps for one instruction set, and the copy of keys that are in order already. */
#include "cpu/sort/kernel.h"

#include "cpu/sort/classify.h"
#include "cpu/sort/distribute.h"
#include "cpu/sort/pieces.h"
#if SIMD_BYTES > 16
#include "cpu/sort/blocks.h"
#endif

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

#define KERNEL_NAME(name) SIMD_NAME(name)
const sort_kernel KERNEL_NAME(TYPED(sort_kernel)) = {
    .copy_in_order = copy_in_order,
    .classify = classify,
    .distribute = distribute,
    .sort_piece = sort_piece,
#if SIMD_BYTES > 16
    .sort_in_blocks = sort_in_blocks,
#endif
};
