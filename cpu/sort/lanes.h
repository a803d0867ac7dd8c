/* What the sort does with a vector of `elem`, in AVX2 and AVX-512. A mask has a bit for each lane,
 * or on AVX2 for each 32 bits. */
#ifndef RUNGS_CPU_SORT_LANES_H
#define RUNGS_CPU_SORT_LANES_H

#include "cpu/simd/vector.h"
#include "cpu/sort/ranks.h"

typedef VECTOR_OF(elem) lanes;
enum { LANES = SIMD_BYTES / sizeof(elem), MASK_BITS = SIMD_BYTES == 32 && WIDTH == 64 ? 2 : 1 };

/* The intrinsic that ends in 32 or 64, as the keys do. */
#define BY_WIDTH(name, ...) (WIDTH == 32 ? MM(name##32)(__VA_ARGS__) : MM(name##64)(__VA_ARGS__))

SIMD_INLINE lanes load_lanes(const elem *from) {
    return (lanes)vector_load(from);
}

SIMD_INLINE void store_lanes(elem *to, lanes all) {
    vector_store(to, (vector)all);
}

SIMD_INLINE lanes copies_of(elem value) {
    return (lanes){0} + value;
}

SIMD_INLINE lanes lane_numbers(void) {
    lanes numbers = {0};
    for (int i = 0; i < LANES; i++)
        numbers[i] = (elem)i;
    return numbers;
}

SIMD_INLINE unsigned first_lanes(uint64_t count) {
    return (1U << count * MASK_BITS) - 1;
}

SIMD_INLINE uint64_t count_lanes(unsigned mask) {
    return (uint64_t)__builtin_popcount(mask) / MASK_BITS;
}

/* For each mask of eight lanes, a nibble a place: the lane that split_lanes() puts there. */
#define SPLIT_PLACE(m, i)                                                                          \
    ((m) >> (i)&1 ? __builtin_popcount((m) % (1 << (i)))                                           \
                  : (7 - (i) + __builtin_popcount((m) % (1 << (i)))) ^ (MASK_BITS - 1))
#define SPLIT_LANE(m, i) (i##U << 4 * SPLIT_PLACE(m, i))
#define SPLITS_1(m)                                                                                \
    (SPLIT_LANE(m, 1) | SPLIT_LANE(m, 2) | SPLIT_LANE(m, 3) | SPLIT_LANE(m, 4) |                   \
     SPLIT_LANE(m, 5) | SPLIT_LANE(m, 6) | SPLIT_LANE(m, 7))
#define SPLITS_4(m) SPLITS_1(m), SPLITS_1((m) + 1), SPLITS_1((m) + 2), SPLITS_1((m) + 3)
#define SPLITS_16(m) SPLITS_4(m), SPLITS_4((m) + 4), SPLITS_4((m) + 8), SPLITS_4((m) + 12)
#define SPLITS_64(m) SPLITS_16(m), SPLITS_16((m) + 16), SPLITS_16((m) + 32), SPLITS_16((m) + 48)
static const uint32_t SPLITS[256] = {SPLITS_64(0), SPLITS_64(64), SPLITS_64(128), SPLITS_64(192)};

#if SIMD_BYTES == 64
#define MASK_BY_WIDTH(name, a, b)                                                                  \
    (WIDTH == 32 ? MASK_BITS(MM(name##32_mask)((vector)(a), (vector)(b)))                          \
                 : MASK_BITS(MM(name##64_mask)((vector)(a), (vector)(b))))

SIMD_INLINE unsigned lanes_below(lanes a, lanes b) {
    return MASK_BY_WIDTH(cmplt_epu, a, b);
}

SIMD_INLINE unsigned lanes_equal(lanes a, lanes b) {
    return MASK_BY_WIDTH(cmpeq_epu, a, b);
}

SIMD_INLINE lanes lesser(lanes a, lanes b) {
    return (lanes)BY_WIDTH(min_epu, (vector)a, (vector)b);
}

/* Intel's cores have one port for a minimum or maximum, and two for logic. */
SIMD_INLINE lanes greater(lanes a, lanes b) {
    return (lanes)_mm512_ternarylogic_epi32((vector)a, (vector)b, (vector)lesser(a, b), 0x96);
}

/* The greater in the lanes whose number has this bit, and the lesser in the others. */
SIMD_INLINE lanes greater_where(int bit, lanes a, lanes b) {
    unsigned mask = bit == 1 ? 0xaaaa : bit == 2 ? 0xcccc : bit == 4 ? 0xf0f0 : 0xff00;
    return (lanes)BY_WIDTH(mask_ternarylogic_epi, (vector)lesser(a, b), mask & first_lanes(LANES),
                           (vector)a, (vector)b, 0x96);
}

/* Lane i gets lane i ^ bits. */
SIMD_INLINE lanes swap_lanes(lanes all, int bits) {
    return (lanes)BY_WIDTH(permutexvar_epi, (vector)(lane_numbers() ^ (elem)bits), (vector)all);
}

/* The first or second half of a0 b0 a1 b1 ... */
SIMD_INLINE lanes interleave(lanes a, lanes b, int half) {
    lanes from = lane_numbers() / 2 + lane_numbers() % 2 * LANES + (elem)half * LANES / 2;
    return (lanes)BY_WIDTH(permutex2var_epi, (vector)a, (vector)from, (vector)b);
}

/* The other lanes get `padding`, and their memory is not touched. */
SIMD_INLINE lanes load_first(const elem *from, uint64_t count, elem padding) {
    return (lanes)BY_WIDTH(mask_loadu_epi, (vector)copies_of(padding), first_lanes(count), from);
}

SIMD_INLINE void store_first(elem *to, uint64_t count, lanes all) {
    BY_WIDTH(mask_storeu_epi, to, first_lanes(count), (vector)all);
}

/* The masked lanes in order from the first lane up, and the others from the last lane down. */
SIMD_INLINE lanes split_lanes(lanes all, unsigned mask) {
    if (WIDTH == 64) {
        lanes from = (lanes)_mm512_set1_epi32((int)SPLITS[mask]) >> 4 * lane_numbers();
        return (lanes)_mm512_permutexvar_epi64((vector)from, (vector)all);
    }
    lanes others = (lanes)_mm512_maskz_compress_epi32(_knot_mask16(mask), (vector)all);
    return (lanes)_mm512_mask_compress_epi32((vector)swap_lanes(others, 15), mask, (vector)all);
}
#else
SIMD_INLINE unsigned lanes_below(lanes a, lanes b) {
    return (unsigned)_mm256_movemask_ps((__m256)(a < b));
}

SIMD_INLINE unsigned lanes_equal(lanes a, lanes b) {
    return (unsigned)_mm256_movemask_ps((__m256)(a == b));
}

SIMD_INLINE lanes choose(lanes where, lanes these, lanes otherwise) {
    return otherwise ^ ((these ^ otherwise) & where);
}

SIMD_INLINE lanes lesser(lanes a, lanes b) {
    return WIDTH == 32 ? (lanes)_mm256_min_epu32((vector)a, (vector)b)
                       : choose((lanes)(a < b), a, b);
}

SIMD_INLINE lanes greater(lanes a, lanes b) {
    return WIDTH == 32 ? (lanes)_mm256_max_epu32((vector)a, (vector)b)
                       : choose((lanes)(a < b), b, a);
}

SIMD_INLINE lanes greater_where(int bit, lanes a, lanes b) {
    if (WIDTH == 64)
        return choose((lanes)(a < b) ^ (lanes)((lane_numbers() & (elem)bit) != 0), a, b);
    vector low = (vector)lesser(a, b), high = (vector)greater(a, b);
    return (lanes)(bit == 1   ? _mm256_blend_epi32(low, high, 0xaa)
                   : bit == 2 ? _mm256_blend_epi32(low, high, 0xcc)
                              : _mm256_blend_epi32(low, high, 0xf0));
}

SIMD_INLINE lanes swap_lanes(lanes all, int bits) {
    word_vector from = (word_vector){0, 1, 2, 3, 4, 5, 6, 7} ^ (uint32_t)bits * MASK_BITS;
    return (lanes)_mm256_permutevar8x32_epi32((vector)all, (vector)from);
}

SIMD_INLINE lanes interleave(lanes a, lanes b, int half) {
    vector low = BY_WIDTH(unpacklo_epi, (vector)a, (vector)b);
    vector high = BY_WIDTH(unpackhi_epi, (vector)a, (vector)b);
    return (lanes)(half ? _mm256_permute2x128_si256(low, high, 0x31)
                        : _mm256_permute2x128_si256(low, high, 0x20));
}

SIMD_INLINE lanes load_first(const elem *from, uint64_t count, elem padding) {
    lanes wanted = (lanes)(lane_numbers() < (elem)count);
    return (lanes)_mm256_maskload_epi32((const int *)from, (vector)wanted) | (padding & ~wanted);
}

SIMD_INLINE void store_first(elem *to, uint64_t count, lanes all) {
    _mm256_maskstore_epi32((int *)to, (vector)(lane_numbers() < (elem)count), (vector)all);
}

SIMD_INLINE lanes split_lanes(lanes all, unsigned mask) {
    word_vector from =
        ((word_vector){0} + SPLITS[mask]) >> (word_vector){0, 4, 8, 12, 16, 20, 24, 28};
    return (lanes)_mm256_permutevar8x32_epi32((vector)all, (vector)from);
}
#endif

/* rank_of() for each lane. */
SIMD_INLINE lanes ranks_of(lanes keys, key_kind kind) {
    if (kind != KEY_FLOAT)
        return keys ^ (kind == KEY_SIGNED ? SIGN_BIT : 0);
    lanes negative = -(keys >> (WIDTH - 1));
    return (keys ^ (negative | SIGN_BIT)) - negative;
}

/* key_of() for each lane. */
SIMD_INLINE lanes keys_of(lanes ranks, key_kind kind) {
    if (kind != KEY_FLOAT)
        return ranks_of(ranks, kind);
    lanes negative = (ranks >> (WIDTH - 1)) - 1;
    return (ranks ^ (negative | SIGN_BIT)) - negative;
}

#endif
