/* Reading one character of UTF-8. */
#ifndef RUNGS_SUPPORT_UTF8_H
#define RUNGS_SUPPORT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_LONGEST = 4 };

typedef struct utf8_character {
    size_t length; /* in bytes; 0 where there is no well-formed character */
    uint32_t code;
} utf8_character;

/* Reads at most `available` bytes, of which there must be one, and none past a null byte. */
utf8_character utf8_read(const char *at, size_t available);

static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

#endif
