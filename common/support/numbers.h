/* Numbers as people type them in options, and as they like to read them. */
#ifndef RUNGS_SUPPORT_NUMBERS_H
#define RUNGS_SUPPORT_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

#include "support/failure.h"

typedef struct counts {
    uint64_t *items;
    size_t count;
} counts;

bool counts_hold(const counts *list, uint64_t value);
void counts_add_once(counts *list, uint64_t value);

/* A whole number: 1000, 1e6, 2^24, 2^24-3, 2^24+1, 4k, 16Mi. */
bool parse_count(const char *typed, uint64_t *value, failure *why);

/* The same, from `least` to `most`, for the option --name. */
bool parse_count_option(const char *name, const char *typed, uint64_t least, uint64_t most,
                        uint64_t *value, failure *why);

/* Adds a comma-separated list of such numbers and of doubling ranges (2^10..2^28), without
 * repeats. The caller frees list->items. */
bool parse_counts(const char *typed, counts *list, failure *why);

/* A finite real number, and nothing else. */
bool parse_real(const char *typed, double *value);

/* Returned by value, so that several fit in one printf: format_bytes(n).chars. */
typedef struct short_text {
    char chars[48];
} short_text;

short_text format_count(uint64_t count);   /* 2^24, 2^24-3, 1000 */
short_text format_bytes(uint64_t bytes);   /* 1.50 GiB */
short_text format_seconds(double seconds); /* 12.3 us, 4.56 ms, 2 min 05 s */
short_text format_real(double value);      /* the fewest digits that read back exactly */

#endif
