#include "suites/lines/reference.h"

#include "core/portable.h"

enum { PARALLEL_BYTES = 1 << 19 };

typedef struct padded_line {
    uint8_t bytes[LONGEST_LINE];
} padded_line;

static padded_line line_at(const uint8_t *bytes, uint64_t n, uint32_t line, uint64_t index) {
    padded_line padded = {{0}};
    memcpy(padded.bytes, bytes + index * line, min_u64(line, n - index * line));
    return padded;
}

static uint32_t sum_of(const uint32_t *words, uint64_t count) {
    uint32_t sum = 0;
    while (count--)
        sum += words[count];
    return sum;
}

uint32_t checksum_for(const uint32_t *stream, const uint32_t *entry, uint64_t length) {
    return sum_of(entry + ENTRY_CODES, 4) + sum_of(stream + offset_in(entry), length);
}

static uint64_t entry_of(uint64_t line) {
    return HEADER_WORDS + line / GROUP_LINES * ENTRY_WORDS;
}

static void write_header(const line_codec *codec, uint64_t n, uint32_t line, uint32_t *stream) {
    uint8_t header[16] = {[4] = 1, [6] = (uint8_t)line};
    memcpy(header, codec->magic, 4);
    write_number(header + 8, 8, n);
    memcpy(stream, header, sizeof header);
    stream[4] = sum_of(stream, 4);
}

uint64_t reference_encode(const line_codec *codec, const uint8_t *bytes, uint64_t n, uint32_t line,
                          line_choice *choices, uint32_t *stream) {
    uint64_t lines = ceil_div(n, line), words = entry_of(round_up(lines, GROUP_LINES));
    memset(stream, 0, 4 * words);
    write_header(codec, n, line, stream);
#pragma omp parallel for schedule(static, GROUP_LINES * 64) if (n > PARALLEL_BYTES)
    for (uint64_t i = 0; i < lines; i++) {
        padded_line padded = line_at(bytes, n, line, i);
        uint8_t *codes = (uint8_t *)(stream + entry_of(i) + ENTRY_CODES);
        codes[i % GROUP_LINES / 2] |=
            (uint8_t)(codec->choose(codec, padded.bytes, line, &choices[i]) << i % 2 * 4);
    }
    for (uint64_t i = 0; i < lines; i++) {
        if (i % GROUP_LINES == 0)
            write_number((uint8_t *)(stream + entry_of(i)), 8, words);
        words += codec->record_words(code_in(stream + entry_of(i), i), line);
    }
#pragma omp parallel for if (n > PARALLEL_BYTES)
    for (uint64_t first = 0; first < lines; first += GROUP_LINES) {
        uint32_t *entry = stream + entry_of(first), length = 0;
        for (uint64_t i = first; i < min_u64(lines, first + GROUP_LINES); i++) {
            padded_line padded = line_at(bytes, n, line, i);
            codec->write(codec, code_in(entry, i), padded.bytes, line,
                         (uint8_t *)(stream + offset_in(entry) + length));
            length += codec->record_words(code_in(entry, i), line);
        }
        entry[ENTRY_CHECKSUM] = checksum_for(stream, entry, length);
    }
    return words;
}

bool reference_decode(const line_codec *codec, const uint32_t *stream, uint64_t words,
                      uint8_t *bytes, uint64_t n, uint32_t line) {
    uint64_t lines = round_up(ceil_div(n, line), GROUP_LINES), at = entry_of(lines);
    for (uint64_t first = 0; first < lines; first += GROUP_LINES) {
        const uint32_t *entry = stream + entry_of(first);
        if (offset_in(entry) != at)
            return false;
        for (uint64_t i = first; i < first + GROUP_LINES; i++) {
            uint32_t code = code_in(entry, i);
            padded_line padded;
            if (code > codec->raw_code || codec->record_words(code, line) > words - at ||
                !codec->read(codec, code, (const uint8_t *)(stream + at), line, padded.bytes))
                return false;
            at += codec->record_words(code, line);
            uint64_t place = min_u64(n, i * line);
            memcpy(bytes + place, padded.bytes, min_u64(line, n - place));
        }
        if (entry[ENTRY_CHECKSUM] != checksum_for(stream, entry, at - offset_in(entry)))
            return false;
    }
    return at == words;
}
