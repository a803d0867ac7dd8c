/* The reference BDI coder. It follows docs/bdi-format.md a byte at a time, and shares no code with
 * the rungs. */
#ifndef RUNGS_SUITES_BDI_REFERENCE_H
#define RUNGS_SUITES_BDI_REFERENCE_H

#include <stdbool.h>
#include <stdint.h>

enum { ENCODINGS = 9, GROUP_LINES = 32 };

/* In words: the header, a directory entry, and the fields of an entry. */
enum { HEADER_WORDS = 5, ENTRY_WORDS = 7, ENTRY_CHECKSUM = 2, ENTRY_CODES = 3 };

extern const char *const ENCODING_NAMES[ENCODINGS];

/* A line's encoding, and its size as the paper counts it: without the code or the mask. */
typedef struct line_choice {
    uint8_t encoding, bytes;
} line_choice;

/* Fills a choice for each line, and the stream, whose length in words it returns. */
uint64_t reference_encode(const uint8_t *bytes, uint64_t n, uint32_t line, line_choice *choices,
                          uint32_t *stream);

/* Decodes a stream whose header and directory are known to be there. False if it is damaged. */
bool reference_decode(const uint32_t *stream, uint64_t words, uint8_t *bytes, uint64_t n,
                      uint32_t line);

#endif
