/* For a source that is compiled for each type of key: the key's bits, and its digits. */
#ifndef RUNGS_SORT_KEYS_H
#define RUNGS_SORT_KEYS_H

#include "core/element.h"
#include "suites/sort/arguments.h"
#include "suites/sort/order.h"

typedef uint32_t bits_of_u32, bits_of_i32, bits_of_f32;
typedef uint64_t bits_of_u64, bits_of_i64, bits_of_f64;

/* Keys are moved as unsigned integers, so that a NaN keeps every bit. */
typedef TYPED(bits_of) key_bits;

enum { KEY_BITS = 8 * sizeof(key_bits) };
#define KEY_KIND (ELEM_IS_FLOAT ? KEY_FLOAT : (elem)-1 > 0 ? KEY_UNSIGNED : KEY_SIGNED)

/* One key comes before another if this is less. */
RUNGS_INLINE key_bits ordered(key_bits key) {
    return KEY_BITS == 32 ? ordered_32((uint32_t)key, KEY_KIND)
                          : (key_bits)ordered_64(key, KEY_KIND);
}

/* The digit of `width` bits that starts at bit `shift`. */
RUNGS_INLINE uint32_t digit_of(key_bits key, int shift, int width) {
    return (uint32_t)(ordered(key) >> shift) & ((1U << width) - 1);
}

#endif
