/* A radix sort sees a key as an unsigned number that has the same place in the order. It takes its
 * digits from that number, and moves the key's own bits. */
#ifndef RUNGS_SORT_ORDER_H
#define RUNGS_SORT_ORDER_H

#include "core/portable.h"

typedef enum key_kind { KEY_UNSIGNED, KEY_SIGNED, KEY_FLOAT } key_kind;

/* Flipping the sign bit puts the negative keys first. A float is a sign and a magnitude, so a
 * negative one is negated instead, which also gives -0 the place of +0. */
RUNGS_INLINE uint32_t ordered_32(uint32_t bits, key_kind kind) {
    const uint32_t sign = UINT32_C(1) << 31;
    if (kind == KEY_UNSIGNED)
        return bits;
    return kind == KEY_FLOAT && bits >= sign ? 0 - bits : bits ^ sign;
}

RUNGS_INLINE uint64_t ordered_64(uint64_t bits, key_kind kind) {
    const uint64_t sign = UINT64_C(1) << 63;
    if (kind == KEY_UNSIGNED)
        return bits;
    return kind == KEY_FLOAT && bits >= sign ? 0 - bits : bits ^ sign;
}

#endif
