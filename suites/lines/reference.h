/* The reference coder of every line codec's stream. It follows docs/library/line-streams.md a byte
 * at a time, and shares no code with the rungs. */
#ifndef RUNGS_SUITES_LINES_REFERENCE_H
#define RUNGS_SUITES_LINES_REFERENCE_H

#include "rungs_problem.h"

enum { GROUP_LINES = 32, LONGEST_LINE = 64 };

/* In words: the header, a directory entry, and the fields of an entry. */
enum { HEADER_WORDS = 5, ENTRY_WORDS = 7, ENTRY_CHECKSUM = 2, ENTRY_CODES = 3 };

/* What `rungs apply` says of a line. Sizes are as the codec's paper counts them. */
typedef union line_choice {
    struct {
        uint8_t encoding, bytes;
    };
    uint16_t bits;
} line_choice;

typedef struct line_codec line_codec;
struct line_codec {
    const char *name, *magic;
    /* The names of a choice's `encoding`, or null if a choice is its `bits`. */
    const char *const *encodings;
    uint32_t raw_code; /* which is also the last */
    uint32_t (*record_words)(uint32_t code, uint32_t line);
    /* Returns the line's code. */
    uint32_t (*choose)(const line_codec *self, const uint8_t *bytes, uint32_t line,
                       line_choice *choice);
    void (*write)(const line_codec *self, uint32_t code, const uint8_t *bytes, uint32_t line,
                  uint8_t *record);
    /* False if the record is damaged. */
    bool (*read)(const line_codec *self, uint32_t code, const uint8_t *record, uint32_t line,
                 uint8_t *bytes);
};

static inline uint64_t read_number(const uint8_t *at, uint32_t bytes) {
    uint64_t number = 0;
    while (bytes--)
        number = number << 8 | at[bytes];
    return number;
}

static inline void write_number(uint8_t *at, uint32_t bytes, uint64_t number) {
    for (uint32_t i = 0; i < bytes; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

static inline uint64_t offset_in(const uint32_t *entry) {
    return read_number((const uint8_t *)entry, 8);
}

static inline uint32_t code_in(const uint32_t *entry, uint64_t line) {
    return ((const uint8_t *)(entry + ENTRY_CODES))[line % GROUP_LINES / 2] >> line % 2 * 4 & 15;
}

/* The checksum that an entry should have, given the length of its records. */
uint32_t checksum_for(const uint32_t *stream, const uint32_t *entry, uint64_t length);

/* Fills a choice for each line, and the stream, whose length in words it returns. */
uint64_t reference_encode(const line_codec *codec, const uint8_t *bytes, uint64_t n, uint32_t line,
                          line_choice *choices, uint32_t *stream);

/* Decodes a stream whose header and directory are known to be there. False if it is damaged. */
bool reference_decode(const line_codec *codec, const uint32_t *stream, uint64_t words,
                      uint8_t *bytes, uint64_t n, uint32_t line);

#endif
