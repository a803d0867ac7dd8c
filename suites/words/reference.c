#include "suites/words/reference.h"

enum { WORDS = 16, ZEROS = 0, RAW = 15 };

static uint64_t low_bits(uint64_t value, uint32_t bits) {
    return value % (UINT64_C(1) << bits);
}

static void put(bit_string *codes, uint32_t value, uint32_t bits) {
    uint8_t *byte = codes->bytes + codes->at / 8;
    for (uint64_t rest = low_bits(value, bits) << codes->at % 8; rest; rest >>= 8)
        *byte++ |= (uint8_t)rest;
    codes->at += bits;
}

static uint32_t take(bit_string *codes, uint32_t bits) {
    uint64_t rest = read_number(codes->bytes + codes->at / 8, 5) >> codes->at % 8;
    codes->at += bits;
    return (uint32_t)low_bits(rest, bits);
}

/* ---- FPC. A word has a pattern if what the pattern stores of it gives it back. ---- */

enum { RUN, HIGH_HALF = 4, TWO_BYTES, REPEAT, WHOLE };
static const uint32_t STORED_BITS[] = {3, 4, 8, 16, 16, 16, 8, 32};

static uint32_t fpc_stored(uint32_t prefix, uint32_t word) {
    if (prefix == TWO_BYTES)
        return word % 256 + word / 65536 % 256 * 256;
    return prefix == HIGH_HALF ? word / 65536 : word & UINT32_MAX >> (32 - STORED_BITS[prefix]);
}

static uint32_t fpc_word(uint32_t prefix, uint32_t stored) {
    if (prefix == TWO_BYTES)
        return (uint16_t)(int8_t)stored + 65536U * (uint16_t)(int8_t)(stored / 256);
    if (prefix == HIGH_HALF || prefix == REPEAT)
        return stored * (prefix == REPEAT ? 0x01010101 : 65536);
    uint32_t sign = 1U << (STORED_BITS[prefix] - 1);
    return (stored ^ sign) - sign;
}

static void put_fpc(const uint32_t *words, bit_string *codes) {
    for (uint32_t i = 0; i < WORDS; i++) {
        uint32_t best = words[i] ? WHOLE : RUN, more_zeros = 0;
        for (uint32_t prefix = RUN + 1; prefix < WHOLE; prefix++)
            if (STORED_BITS[prefix] < STORED_BITS[best] &&
                fpc_word(prefix, fpc_stored(prefix, words[i])) == words[i])
                best = prefix;
        for (; best == RUN && more_zeros < 7 && i + 1 < WORDS && !words[i + 1]; i++)
            more_zeros++;
        put(codes, best, 3);
        put(codes, best == RUN ? more_zeros : fpc_stored(best, words[i]), STORED_BITS[best]);
    }
}

static bool take_fpc(bit_string *codes, uint32_t *words) {
    uint32_t i = 0;
    for (memset(words, 0, WORDS * sizeof *words); i < WORDS; i++) {
        uint32_t prefix = take(codes, 3), stored = take(codes, STORED_BITS[prefix]);
        if (prefix == RUN)
            i += stored;
        else
            words[i] = fpc_word(prefix, stored);
    }
    return i == WORDS;
}

/* ---- C-Pack. A word's high bytes are zeros or an entry's, and the rest are stored. ---- */

static const struct pattern {
    uint32_t code, code_bits; /* with the second pair of bits, if any, above the first */
    bool matches;
    uint32_t stored_bits;
} PATTERNS[] = {{0, 2, false, 0},         {2, 2, true, 0},           {3 | 1 << 2, 4, false, 8},
                {3 | 2 << 2, 4, true, 8}, {3 | 0 << 2, 4, true, 16}, {1, 2, false, 32}};
enum { PATTERN_COUNT = sizeof PATTERNS / sizeof *PATTERNS };

static bool is_entry(uint32_t word) {
    return word > 255;
}

static uint64_t high_part(uint64_t word, const struct pattern *pattern) {
    return word >> pattern->stored_bits << pattern->stored_bits;
}

static void put_cpack(const uint32_t *words, bit_string *codes) {
    for (uint32_t i = 0; i < WORDS; i++) {
        uint32_t index = WORDS;
        for (uint32_t slot = 0; slot < i; slot++)
            if (is_entry(words[slot]) &&
                (index == WORDS || (words[slot] ^ words[i]) < (words[index] ^ words[i])))
                index = slot;
        const struct pattern *first = PATTERNS;
        while (first->matches ? index == WORDS || high_part(words[i] ^ words[index], first)
                              : high_part(words[i], first) != 0)
            first++;
        put(codes, first->code, first->code_bits);
        put(codes, index, first->matches ? 4 : 0);
        put(codes, words[i], first->stored_bits);
    }
}

static bool take_cpack(bit_string *codes, uint32_t *words) {
    for (uint32_t i = 0; i < WORDS; i++) {
        uint32_t code = take(codes, 2), entry = 0;
        code |= take(codes, code == 3 ? 2 : 0) << 2;
        const struct pattern *found = PATTERNS;
        while (found->code != code)
            if (++found == PATTERNS + PATTERN_COUNT)
                return false;
        if (found->matches) {
            uint32_t index = take(codes, 4);
            if (index >= i || !is_entry(words[index]))
                return false;
            entry = words[index];
        }
        words[i] = (uint32_t)high_part(entry, found) | take(codes, found->stored_bits);
    }
    return true;
}

/* ---- Their records. ---- */

static uint32_t record_words(uint32_t code, uint32_t line) {
    (void)line;
    return code == ZEROS ? 0 : code + 1;
}

static uint32_t code_for(uint32_t bits) {
    uint32_t code = 1;
    while (code < RAW && 32 * (code + 1) < bits)
        code++;
    return code;
}

static bit_string codes_of(const line_codec *self, const uint8_t *bytes) {
    bit_string codes = {{0}, 0};
    uint32_t words[WORDS];
    ((const word_codec *)self)->put_codes(memcpy(words, bytes, sizeof words), &codes);
    return codes;
}

static uint32_t choose(const line_codec *self, const uint8_t *bytes, uint32_t line,
                       line_choice *choice) {
    static const uint8_t zeros[LONGEST_LINE];
    choice->bits = (uint16_t)codes_of(self, bytes).at;
    return memcmp(bytes, zeros, line) ? code_for(choice->bits) : ZEROS;
}

static void write_record(const line_codec *self, uint32_t code, const uint8_t *bytes, uint32_t line,
                         uint8_t *record) {
    if (code == RAW) {
        memcpy(record, bytes, line);
    } else {
        bit_string codes = codes_of(self, bytes);
        memcpy(record, codes.bytes, 4 * record_words(code, line));
    }
}

static bool read_record(const line_codec *self, uint32_t code, const uint8_t *record, uint32_t line,
                        uint8_t *bytes) {
    bit_string codes = {{0}, 0};
    uint32_t words[WORDS];
    memcpy(codes.bytes, record, 4 * record_words(code, line));
    if (code == ZEROS || code == RAW) {
        memcpy(bytes, codes.bytes, line);
        return true;
    }
    if (!((const word_codec *)self)->take_codes(&codes, words))
        return false;
    memcpy(bytes, words, line);
    return code_for(codes.at) == code;
}

#define RECORDS NULL, RAW, record_words, choose, write_record, read_record
const word_codec FPC_REFERENCE = {{"FPC", "RFPC", RECORDS}, put_fpc, take_fpc};
const word_codec CPACK_REFERENCE = {{"C-Pack", "RCPK", RECORDS}, put_cpack, take_cpack};
