/* Counting bytes on AVX-512 with no increments in memory, so at one speed whatever the data.
 *
 * Bytes are first dealt into four piles by their top two bits. Within a pile, a byte becomes a
 * 64-bit word in which only the bit numbered by its other six is set. The histogram is then the
 * number of set bits in each of the 64 columns of those words, and carry-save adders sum 512 bits
 * at a time. The two 512-bit ports limit it. Counting some of the bytes by increments meanwhile is
 * no faster. */
#ifndef RUNGS_CPU_HISTOGRAM_ONE_HOT_H
#define RUNGS_CPU_HISTOGRAM_ONE_HOT_H

#include <stdalign.h>

#include "cpu/histogram/tables.h"
#include "cpu/runtime/lookahead.h"
#include "cpu/simd/vector.h"

#if SIMD_BYTES == 64

enum {
    PILES = 4,
    COLUMNS = 64,
    ADDER_DIGITS = 4,
    ADDER_BYTES = 8 << ADDER_DIGITS, /* what it takes to carry out of the last digit */
    DEAL_BYTES = 30 * ADDER_BYTES    /* few enough carries that 8-bit column counts cannot wrap */
};

typedef struct pile {
    alignas(CACHE_LINE) uint8_t bytes[DEAL_BYTES + 2 * ADDER_BYTES];
    size_t size;
} pile;

/* What is left of a pile from one deal to the next. */
typedef struct pile_rest {
    vector digits[ADDER_DIGITS]; /* counts under 16 for 512 bits, a binary digit to a vector */
    uint8_t bytes[ADDER_BYTES];
    size_t size;
} pile_rest;

/* One channel's count so far. It starts as zeros. */
typedef struct one_hot_count {
    pile_rest rests[PILES];
    uint32_t counts[BYTE_VALUES];
} one_hot_count;

/* The input to come, of which some lines are prefetched with each ADDER_BYTES that are counted. */
typedef struct upcoming {
    const char *next;
    size_t lines;
} upcoming;

SIMD_INLINE void prefetch_lines(const char **next, size_t lines) {
    for (size_t i = 0; i < lines; i++, *next += CACHE_LINE)
        prefetch_beyond(*next);
}

/* Of three vectors of RGB, exactly one has a given channel in each lane. Order does not matter. */
SIMD_INLINE vector load_channel(const uint8_t *bytes, uint32_t channels, uint32_t channel) {
    const uint64_t every_third = 0x9249249249249249;
    vector picked = vector_load(bytes);
    for (uint32_t i = 1; i < channels; i++)
        picked = _mm512_mask_mov_epi8(picked, every_third << (channel + 3 - i) % 3,
                                      vector_load(bytes + i * SIMD_BYTES));
    return picked;
}

SIMD_INLINE void deal(const uint8_t *bytes, size_t count, uint32_t channels, uint32_t channel,
                      pile *piles) {
    uint8_t *tops[PILES];
    for (int p = 0; p < PILES; p++)
        tops[p] = piles[p].bytes + piles[p].size;
    for (size_t i = 0; i < count; i += channels * SIMD_BYTES) {
        vector x = load_channel(bytes + i, channels, channel);
        /* Read as signed or not, one comparison picks out each pile. */
        __mmask64 members[PILES] = {_mm512_cmplt_epu8_mask(x, vector_of_byte(0x40)),
                                    _mm512_cmpge_epi8_mask(x, vector_of_byte(0x40)),
                                    _mm512_cmplt_epi8_mask(x, vector_of_byte(0xc0)),
                                    _mm512_cmpge_epu8_mask(x, vector_of_byte(0xc0))};
        for (int p = 0; p < PILES; p++) {
            vector_store(tops[p], _mm512_mask_compress_epi8(x, members[p], x));
            tops[p] += __builtin_popcountll(members[p]);
        }
    }
    for (int p = 0; p < PILES; p++)
        piles[p].size = (size_t)(tops[p] - piles[p].bytes);
}

/* Adds two vectors of bits to a digit, and returns the carry. */
SIMD_INLINE vector carry_save(vector *digit, vector a, vector b) {
    enum { PARITY = 0x96, CARRY_FROM_SUM = 0xb2 };
    *digit = _mm512_ternarylogic_epi64(*digit, a, b, PARITY);
    return _mm512_ternarylogic_epi64(a, *digit, b, CARRY_FROM_SUM);
}

/* A rotation takes its count from the low six bits of each word, so this encodes every eighth byte.
 */
SIMD_INLINE vector one_hot(const uint8_t *bytes) {
    return _mm512_rolv_epi64(_mm512_set1_epi64(1), vector_load(bytes));
}

/* Adds 64 bytes to the first three digits, and returns the carry. It reads seven more. */
SIMD_INLINE vector add_line(vector *digits, const uint8_t *bytes) {
    vector fours[2];
    for (int half = 0; half < 2; half++, bytes += 4) {
        vector twos = carry_save(&digits[0], one_hot(bytes), one_hot(bytes + 1));
        vector more_twos = carry_save(&digits[0], one_hot(bytes + 2), one_hot(bytes + 3));
        fours[half] = carry_save(&digits[1], twos, more_twos);
    }
    return carry_save(&digits[2], fours[0], fours[1]);
}

/* Byte c of the result is how many of the eight words have bit c set: transpose the bytes, then the
 * bits within each word, and count. */
SIMD_INLINE vector count_columns(vector words) {
    const vector rows = {0, 1, 2, 3, 4, 5, 6, 7};
    vector by_byte = _mm512_permutexvar_epi8(rows * 0x0101010101010101 + 0x3830282018100800, words);
    vector each_bit = _mm512_set1_epi64((long long)0x8040201008040201);
    return _mm512_popcnt_epi8(_mm512_gf2p8affine_epi64_epi8(each_bit, by_byte, 0));
}

SIMD_INLINE void add_columns(uint32_t *counts, vector columns, unsigned digit) {
    for (int i = 0; i < COLUMNS; i += 16, columns = _mm512_alignr_epi32(columns, columns, 4)) {
        word_vector widened = (word_vector)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(columns));
        vector_store(counts + i,
                     (vector)((word_vector)vector_load(counts + i) + (widened << digit)));
    }
}

SIMD_INLINE void add_pile(const pile *dealt, pile_rest *rest, uint32_t *counts, upcoming *ahead) {
    vector digits[ADDER_DIGITS], carries = {0};
    for (int digit = 0; digit < ADDER_DIGITS; digit++)
        digits[digit] = rest->digits[digit];
    const uint8_t *next = dealt->bytes, *end = next + dealt->size / ADDER_BYTES * ADDER_BYTES;
    for (; next < end; next += ADDER_BYTES) {
        prefetch_lines(&ahead->next, ahead->lines);
        vector eights = add_line(digits, next), more_eights = add_line(digits, next + SIMD_BYTES);
        carries =
            _mm512_add_epi8(carries, count_columns(carry_save(&digits[3], eights, more_eights)));
    }
    add_columns(counts, carries, ADDER_DIGITS);
    for (int digit = 0; digit < ADDER_DIGITS; digit++)
        rest->digits[digit] = digits[digit];
    memcpy(rest->bytes, end, ADDER_BYTES);
    rest->size = dealt->size % ADDER_BYTES;
}

/* `count` is a multiple of 64 pixels' bytes, and at most DEAL_BYTES pixels'. */
SIMD_INLINE void count_one_hot(const uint8_t *bytes, size_t count, uint32_t channels,
                               one_hot_count *each_channel, upcoming *ahead) {
    pile piles[PILES];
    for (uint32_t channel = 0; channel < channels; channel++) {
        one_hot_count *own = each_channel + channel;
        for (int p = 0; p < PILES; p++) {
            memcpy(piles[p].bytes, own->rests[p].bytes, ADDER_BYTES);
            piles[p].size = own->rests[p].size;
        }
        if (channels == 1)
            deal(bytes, count, 1, 0, piles);
        else
            deal(bytes, count, 3, channel, piles);
        for (int p = 0; p < PILES; p++)
            add_pile(&piles[p], &own->rests[p], own->counts + p * COLUMNS, ahead);
    }
}

/* Adds the counts of the first `values` values to `table`. */
SIMD_INLINE void close_one_hot(one_hot_count *own, uint32_t values, uint32_t *table) {
    for (int p = 0; p < PILES; p++) {
        const pile_rest *rest = &own->rests[p];
        uint32_t *counts = own->counts + p * COLUMNS;
        for (unsigned digit = 0; digit < ADDER_DIGITS; digit++)
            add_columns(counts, count_columns(rest->digits[digit]), digit);
        for (size_t i = 0; i < rest->size; i++)
            counts[rest->bytes[i] % COLUMNS]++;
    }
    for (uint32_t value = 0; value < values; value++)
        table[value] += own->counts[value];
}

#endif
#endif
