/* Coding a group an encoding at a time, where groups.h goes a line at a time. Each encoding has a
 * mask of the group's lines, and a loop over that mask. Mixed data then costs a mispredicted branch
 * for each encoding, and not for each line. The functions match those of groups.h. */
#ifndef RUNGS_CPU_BDI_SIEVE_H
#define RUNGS_CPU_BDI_SIEVE_H

#include "cpu/bdi/groups.h"

#if SIMD_BYTES == 16
#define sieve_choose choose_group
#define sieve_pack pack_group
#define sieve_unpack unpack_group

SIMD_INLINE bool sieve_sum(const uint32_t *stream, uint64_t words, uint64_t index, uint64_t groups,
                           word_vector *sums, int size) {
    group_buffer lines;
    if (!unpack_group(stream, words, index, groups, (uint8_t *)lines.words, size))
        return false;
    *sums += (word_vector){sum_of_words(lines.words, FRAME_GROUP_LINES * (size_t)size)};
    return true;
}
#else

#if SIMD_BYTES == 64
#include "cpu/bdi/columns.h"
#define WIDEST(function) wide_##function
#define IN_COLUMNS(size, by_columns, by_lines) ((size) == 8 ? (by_columns) : (by_lines))
#else
#define WIDEST(function) function
#define IN_COLUMNS(size, by_columns, by_lines) (by_lines)
#endif

#define FOR_EACH_LINE(i, mask)                                                                     \
    for (size_t rest = (mask), i; rest && ((i) = _tzcnt_u64(rest), true); rest &= rest - 1)

SIMD_INLINE uint32_t lines_that_repeat(const uint8_t *lines, int size) {
    uint32_t found = 0;
    for (int i = FRAME_GROUP_LINES - 1; i >= 0; i--)
        found = 2 * found + line_repeats(lines + 4 * size * i, size);
    return found;
}

SIMD_INLINE uint32_t lines_that_fit(const uint8_t *lines, uint32_t among, int size, int width,
                                    int delta) {
    uint32_t fitting = 0;
    FOR_EACH_LINE(i, among)
        fitting |= (uint32_t)WIDEST(line_fits)(lines + 4 * size * i, size, width, delta) << i;
    return fitting;
}

/* Gives those lines the code, and returns the length of their records. */
SIMD_INLINE uint32_t assign(uint64_t codes[2], uint32_t lines, uint32_t code, int size) {
    for (int half = 0; half < 2; half++)
        codes[half] |= _pdep_u64(lines >> 16 * half, UINT64_MAX / 15) * code;
    return (uint32_t)__builtin_popcount(lines) * bdi_record_words(code, size);
}

SIMD_INLINE uint32_t sieve_choose(const uint8_t *lines, uint32_t *entry, int size) {
#if SIMD_BYTES == 64
    columns group;
    if (size == 8)
        columns_load(&group, lines);
#endif
    uint32_t repeats =
        IN_COLUMNS(size, columns_that_repeat(&group), lines_that_repeat(lines, size));
    uint32_t zeros = 0;
    FOR_EACH_LINE(i, repeats)
        zeros |= (uint32_t)!first_word_among(lines + 4 * size * i, 1, 8) << i;
    uint64_t codes[2] = {0};
    uint32_t length = assign(codes, repeats & ~zeros, BDI_REPEAT8, size), left = ~repeats, fitting;
#define TRY(code, width, delta)                                                                    \
    fitting = IN_COLUMNS(size, columns_that_fit(&group, left, width, delta),                       \
                         lines_that_fit(lines, left, size, width, delta));                         \
    length += assign(codes, fitting, code, size);                                                  \
    left &= ~fitting;
    BDI_DELTA_CODES(TRY)
#undef TRY
    length += assign(codes, left, BDI_RAW, size);
    memcpy(entry + FRAME_CODES_AT, codes, sizeof codes);
    return length;
}

typedef struct layout {
    __m256i codes;                          /* a byte for each line */
    uint16_t starts[FRAME_GROUP_LINES + 1]; /* of each record, and then their end */
} layout;

SIMD_INLINE void lay_out(layout *group, const uint32_t *entry, int size) {
    __m256i pairs = _mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)(entry + FRAME_CODES_AT)));
    group->codes = (pairs | _mm256_slli_epi16(pairs, 4)) & _mm256_set1_epi8(15);
    uint8_t words_of[16];
    for (uint32_t code = 0; code < 16; code++)
        words_of[code] = (uint8_t)bdi_record_words(code, size);
    __m256i ends = _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((void *)words_of)), group->codes);
    /* The sum of eight records' lengths fits in a byte. */
    for (int shift = 8; shift < 64; shift *= 2)
        ends = _mm256_add_epi8(ends, _mm256_slli_epi64(ends, shift));
    __m128i before = {0, 0};
    group->starts[0] = 0;
    for (int i = 0; i < 4; i++) {
        __m128i eight = _mm_add_epi16(before, _mm_cvtepu8_epi16((__m128i){ends[i], 0}));
        _mm_storeu_si128((void *)(group->starts + 1 + 8 * i), eight);
        before = _mm_shuffle_epi8(eight, _mm_set1_epi16(0x0f0e));
    }
}

SIMD_INLINE uint32_t lines_with(const layout *group, uint32_t code) {
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(group->codes, _mm256_set1_epi8((char)code)));
}

SIMD_INLINE uint32_t sieve_pack(const uint8_t *lines, uint32_t *entry, uint32_t *records,
                                uint64_t offset, int size) {
    layout group;
    lay_out(&group, entry, size);
    FOR_EACH_LINE(i, lines_with(&group, BDI_REPEAT8))
        line_pack(BDI_REPEAT8, lines + 4 * size * i, size, records + group.starts[i]);
    FOR_EACH_LINE(i, lines_with(&group, BDI_RAW))
        line_pack(BDI_RAW, lines + 4 * size * i, size, records + group.starts[i]);
#define PACK(code, width, delta)                                                                   \
    FOR_EACH_LINE(i, lines_with(&group, code))                                                     \
        WIDEST(pack_deltas)(lines + 4 * size * i, size, width, delta, records + group.starts[i]);
    BDI_DELTA_CODES(PACK)
#undef PACK
    return seal_entry(entry, records, offset, group.starts[FRAME_GROUP_LINES]);
}

/* Lays a group out, and returns its records, or null if it is damaged. */
SIMD_INLINE const uint32_t *open_group(const uint32_t *stream, uint64_t words, uint64_t index,
                                       uint64_t groups, layout *group, int size) {
    const uint32_t *entry = stream + frame_entry_at(index);
    lay_out(group, entry, size);
    if (_mm256_movemask_epi8(_mm256_cmpgt_epi8(group->codes, _mm256_set1_epi8(BDI_RAW))))
        return NULL;
    return sound_records(stream, words, index, groups, group->starts[FRAME_GROUP_LINES]);
}

SIMD_INLINE bool sieve_unpack(const uint32_t *stream, uint64_t words, uint64_t index,
                              uint64_t groups, uint8_t *lines, int size) {
    layout group;
    const uint32_t *records = open_group(stream, words, index, groups, &group, size);
    if (!records)
        return false;
#define COPY(code)                                                                                 \
    FOR_EACH_LINE(i, lines_with(&group, code))                                                     \
    line_unpack(code, records + group.starts[i], size, lines + 4 * size * i)
    COPY(BDI_ZEROS);
    COPY(BDI_REPEAT8);
    COPY(BDI_RAW);
#undef COPY
#define UNPACK(code, width, delta)                                                                 \
    FOR_EACH_LINE(i, lines_with(&group, code))                                                     \
        WIDEST(unpack_deltas)(records + group.starts[i], size, width, delta, lines + 4 * size * i);
    BDI_DELTA_CODES(UNPACK)
#undef UNPACK
    return true;
}

SIMD_INLINE word_vector fold_line(const void *line, int size) {
#if SIMD_BYTES == 64
    return (word_vector)load_bytes(line, 4 * size);
#else
    word_vector first = (word_vector)half_of(line, 0);
    return size == 8 ? first : first + (word_vector)half_of(line, 1);
#endif
}

/* Adds the words of the group's lines, which never leave the registers, to some of `sums`. */
SIMD_INLINE bool sieve_sum(const uint32_t *stream, uint64_t words, uint64_t index, uint64_t groups,
                           word_vector *sums, int size) {
    layout group;
    const uint32_t *records = open_group(stream, words, index, groups, &group, size);
    if (!records)
        return false;
    uint32_t raw = lines_with(&group, BDI_RAW);
    if (raw == UINT32_MAX) {
        /* The records are the lines, and their sum has just been checked. */
        const uint32_t *entry = stream + frame_entry_at(index);
        *sums += (word_vector){entry[FRAME_CHECKSUM_AT] -
                               sum_of_words(entry + FRAME_CODES_AT, FRAME_CODE_WORDS)};
        return true;
    }
    FOR_EACH_LINE(i, raw)
        *sums += fold_line(records + group.starts[i], size);
    uint8_t line[4 * FRAME_MAX_LINE_WORDS];
    FOR_EACH_LINE(i, lines_with(&group, BDI_REPEAT8)) {
        line_unpack(BDI_REPEAT8, records + group.starts[i], size, line);
        *sums += fold_line(line, size);
    }
#define ADD(code, width, delta)                                                                    \
    FOR_EACH_LINE(i, lines_with(&group, code)) {                                                   \
        WIDEST(unpack_deltas)(records + group.starts[i], size, width, delta, line);                \
        *sums += fold_line(line, size);                                                            \
    }
    BDI_DELTA_CODES(ADD)
#undef ADD
    return true;
}

#endif
#endif
