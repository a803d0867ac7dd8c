#include "suites/bdi/reference.h"

#include "core/portable.h"

enum { ZEROS, REPEAT8, RAW = 8, ENCODINGS };

static const char *const NAMES[ENCODINGS] = {"zeros", "repeat8", "b8d1", "b8d2", "b8d4",
                                             "b4d1",  "b4d2",    "b2d1", "raw"};
static const uint32_t WIDTHS[ENCODINGS] = {0, 0, 8, 8, 8, 4, 4, 2, 0};
static const uint32_t DELTAS[ENCODINGS] = {0, 0, 1, 2, 4, 1, 2, 1, 0};

static uint32_t paper_bytes(uint32_t encoding, uint32_t line) {
    if (WIDTHS[encoding])
        return WIDTHS[encoding] + line / WIDTHS[encoding] * DELTAS[encoding];
    return encoding == ZEROS ? 1 : encoding == REPEAT8 ? 8 : line;
}

static uint32_t record_words(uint32_t encoding, uint32_t line) {
    uint32_t mask_words = WIDTHS[encoding] != 0;
    return encoding == ZEROS ? 0 : mask_words + (paper_bytes(encoding, line) + 3) / 4;
}

static int64_t as_signed(uint64_t number, uint32_t bytes) {
    return (int64_t)(number << (64 - 8 * bytes)) >> (64 - 8 * bytes);
}

/* False, with the record half written, if the line does not fit the encoding. */
static bool try_record(uint32_t encoding, const uint8_t *bytes, uint32_t line, uint8_t *record) {
    uint32_t width = WIDTHS[encoding], delta = DELTAS[encoding];
    if (!width) {
        memcpy(record, bytes, 4 * record_words(encoding, line));
        bool repeats = memcmp(bytes, bytes + 8, line - 8) == 0;
        return encoding == RAW || (repeats && (encoding == REPEAT8 || !read_number(bytes, 8)));
    }
    uint8_t *deltas = record + 4 + round_up(width, 4);
    uint64_t mask = 0, base = 0;
    for (uint32_t i = 0; i < line / width; i++) {
        uint64_t word = read_number(bytes + i * width, width);
        if (as_signed(word, width) != as_signed(word, delta)) {
            base = mask ? base : word;
            mask |= UINT64_C(1) << i;
            word -= base;
            if (as_signed(word, width) != as_signed(word, delta))
                return false;
        }
        write_number(deltas + i * delta, delta, word);
    }
    write_number(record, 4, mask);
    write_number(record + 4, (uint32_t)round_up(width, 4), base);
    return true;
}

static void write_record(const line_codec *self, uint32_t encoding, const uint8_t *bytes,
                         uint32_t line, uint8_t *record) {
    (void)self;
    try_record(encoding, bytes, line, record);
}

static bool read_record(const line_codec *self, uint32_t encoding, const uint8_t *record,
                        uint32_t line, uint8_t *bytes) {
    (void)self;
    uint32_t width = WIDTHS[encoding], delta = DELTAS[encoding];
    if (!width) {
        for (uint32_t i = 0; i < line; i++)
            bytes[i] = encoding == ZEROS ? 0 : record[encoding == REPEAT8 ? i % 8 : i];
        return true;
    }
    const uint8_t *deltas = record + 4 + round_up(width, 4);
    for (uint32_t i = 0; i < line / width; i++) {
        uint64_t from = read_number(record, 4) >> i & 1 ? read_number(record + 4, width) : 0;
        write_number(bytes + i * width, width,
                     from + (uint64_t)as_signed(read_number(deltas + i * delta, delta), delta));
    }
    return true;
}

static uint32_t choose(const line_codec *self, const uint8_t *bytes, uint32_t line,
                       line_choice *best) {
    (void)self;
    uint8_t unwanted[LONGEST_LINE];
    *best = (line_choice){{RAW, (uint8_t)line}};
    for (uint32_t encoding = 0; encoding < RAW; encoding++)
        if (paper_bytes(encoding, line) < best->bytes &&
            try_record(encoding, bytes, line, unwanted))
            *best = (line_choice){{(uint8_t)encoding, (uint8_t)paper_bytes(encoding, line)}};
    return best->encoding;
}

const line_codec BDI_REFERENCE = {"BDI",        "RBDI", NAMES,        RAW,
                                  record_words, choose, write_record, read_record};
