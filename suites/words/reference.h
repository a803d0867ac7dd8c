/* The references for the lines of FPC and C-Pack, which follow docs/library/line-streams.md. */
#ifndef RUNGS_SUITES_WORDS_REFERENCE_H
#define RUNGS_SUITES_WORDS_REFERENCE_H

#include "suites/lines/reference.h"

/* A line's codes. Past those that were put there are zeros. */
typedef struct bit_string {
    uint8_t bytes[76];
    uint32_t at;
} bit_string;

typedef struct word_codec {
    line_codec lines;
    void (*put_codes)(const uint32_t *words, bit_string *codes);
    /* False if the codes stand for no line. */
    bool (*take_codes)(bit_string *codes, uint32_t *words);
} word_codec;

extern const word_codec FPC_REFERENCE, CPACK_REFERENCE;

#endif
