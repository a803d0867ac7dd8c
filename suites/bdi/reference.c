#include "suites/bdi/reference.h"

#include <string.h>

#include "core/portable.h"

enum { ZEROS, REPEAT8, RAW = ENCODINGS - 1, LONGEST_LINE = 64, PARALLEL_BYTES = 1 << 21 };

const char *const ENCODING_NAMES[ENCODINGS] = {"zeros", "repeat8", "b8d1", "b8d2", "b8d4",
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

static uint64_t read_number(const uint8_t *at, uint32_t bytes) {
    uint64_t number = 0;
    while (bytes--)
        number = number << 8 | at[bytes];
    return number;
}

static void write_number(uint8_t *at, uint32_t bytes, uint64_t number) {
    for (uint32_t i = 0; i < bytes; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

static int64_t as_signed(uint64_t number, uint32_t bytes) {
    return (int64_t)(number << (64 - 8 * bytes)) >> (64 - 8 * bytes);
}

/* False, with the record half written, if the line does not fit the encoding. */
static bool write_record(uint32_t encoding, const uint8_t *bytes, uint32_t line, uint8_t *record) {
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

static void read_record(uint32_t encoding, const uint8_t *record, uint32_t line, uint8_t *bytes) {
    uint32_t width = WIDTHS[encoding], delta = DELTAS[encoding];
    if (!width) {
        for (uint32_t i = 0; i < line; i++)
            bytes[i] = encoding == ZEROS ? 0 : record[encoding == REPEAT8 ? i % 8 : i];
        return;
    }
    const uint8_t *deltas = record + 4 + round_up(width, 4);
    for (uint32_t i = 0; i < line / width; i++) {
        uint64_t from = read_number(record, 4) >> i & 1 ? read_number(record + 4, width) : 0;
        write_number(bytes + i * width, width,
                     from + (uint64_t)as_signed(read_number(deltas + i * delta, delta), delta));
    }
}

typedef struct padded_line {
    uint8_t bytes[LONGEST_LINE];
} padded_line;

static padded_line line_at(const uint8_t *bytes, uint64_t n, uint32_t line, uint64_t index) {
    padded_line padded = {{0}};
    memcpy(padded.bytes, bytes + index * line, min_u64(line, n - index * line));
    return padded;
}

static line_choice choose(padded_line padded, uint32_t line) {
    line_choice best = {RAW, (uint8_t)line};
    uint8_t unwanted[LONGEST_LINE];
    for (uint32_t encoding = 0; encoding < RAW; encoding++)
        if (paper_bytes(encoding, line) < best.bytes &&
            write_record(encoding, padded.bytes, line, unwanted))
            best = (line_choice){(uint8_t)encoding, (uint8_t)paper_bytes(encoding, line)};
    return best;
}

static uint32_t sum_of(const uint32_t *words, uint64_t count) {
    uint32_t sum = 0;
    while (count--)
        sum += words[count];
    return sum;
}

static uint64_t offset_in(const uint32_t *entry) {
    return read_number((const uint8_t *)entry, 8);
}

/* Writes the header, and all of the directory but the checksums. Returns the stream's length. */
static uint64_t write_frame(uint64_t n, uint32_t line, const line_choice *choices,
                            uint32_t *stream) {
    uint64_t lines = ceil_div(n, line);
    uint64_t at = HEADER_WORDS + ceil_div(lines, GROUP_LINES) * ENTRY_WORDS;
    uint8_t header[16] = {'R', 'B', 'D', 'I', 1, 0, (uint8_t)line, 0};
    write_number(header + 8, 8, n);
    memset(stream, 0, 4 * at);
    memcpy(stream, header, sizeof header);
    stream[4] = sum_of(stream, 4);
    for (uint64_t i = 0; i < lines; i++) {
        uint32_t *entry = stream + HEADER_WORDS + i / GROUP_LINES * ENTRY_WORDS;
        if (i % GROUP_LINES == 0)
            write_number((uint8_t *)entry, 8, at);
        uint8_t *codes = (uint8_t *)(entry + ENTRY_CODES);
        codes[i % GROUP_LINES / 2] |= (uint8_t)(choices[i].encoding << i % 2 * 4);
        at += record_words(choices[i].encoding, line);
    }
    return at;
}

uint64_t reference_encode(const uint8_t *bytes, uint64_t n, uint32_t line, line_choice *choices,
                          uint32_t *stream) {
    uint64_t lines = ceil_div(n, line);
#pragma omp parallel for if (n > PARALLEL_BYTES)
    for (uint64_t i = 0; i < lines; i++)
        choices[i] = choose(line_at(bytes, n, line, i), line);
    uint64_t words = write_frame(n, line, choices, stream);
#pragma omp parallel for if (n > PARALLEL_BYTES)
    for (uint64_t first = 0; first < lines; first += GROUP_LINES) {
        uint32_t *entry = stream + HEADER_WORDS + first / GROUP_LINES * ENTRY_WORDS;
        uint32_t *records = stream + offset_in(entry), length = 0;
        for (uint64_t i = first; i < min_u64(lines, first + GROUP_LINES); i++) {
            padded_line padded = line_at(bytes, n, line, i);
            write_record(choices[i].encoding, padded.bytes, line, (uint8_t *)(records + length));
            length += record_words(choices[i].encoding, line);
        }
        entry[ENTRY_CHECKSUM] = sum_of(entry + ENTRY_CODES, 4) + sum_of(records, length);
    }
    return words;
}

bool reference_decode(const uint32_t *stream, uint64_t words, uint8_t *bytes, uint64_t n,
                      uint32_t line) {
    uint64_t groups = ceil_div(n, GROUP_LINES * line), at = HEADER_WORDS + groups * ENTRY_WORDS;
    for (uint64_t group = 0; group < groups; group++) {
        const uint32_t *entry = stream + HEADER_WORDS + group * ENTRY_WORDS;
        uint64_t begin = at;
        for (uint32_t i = 0; i < GROUP_LINES; i++) {
            uint32_t encoding = ((const uint8_t *)(entry + ENTRY_CODES))[i / 2] >> i % 2 * 4 & 15;
            if (encoding >= ENCODINGS || record_words(encoding, line) > words - at)
                return false;
            padded_line padded;
            read_record(encoding, (const uint8_t *)(stream + at), line, padded.bytes);
            at += record_words(encoding, line);
            uint64_t first = min_u64(n, (group * GROUP_LINES + i) * line);
            memcpy(bytes + first, padded.bytes, min_u64(line, n - first));
        }
        uint32_t checksum = sum_of(entry + ENTRY_CODES, 4) + sum_of(stream + begin, at - begin);
        if (offset_in(entry) != begin || entry[ENTRY_CHECKSUM] != checksum)
            return false;
    }
    return at == words;
}
