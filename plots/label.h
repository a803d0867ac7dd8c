/* Short texts for people to read, passed by value. They hold valid UTF-8 and no control characters,
 * whatever they were made from. */
#ifndef RUNGS_PLOTS_LABEL_H
#define RUNGS_PLOTS_LABEL_H

#include <stdint.h>

#include "support/text.h"

typedef struct label {
    char chars[400];
} label;

label make_label(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Adds the string with '?' in place of control characters and of bytes that are not UTF-8. */
void text_add_printable(text *out, const char *string);

size_t character_count(const char *string);

/* At most `most` characters, with an ellipsis in place of the middle. */
label shorten(const char *string, size_t most);

label size_label(uint64_t n);      /* 2²⁴, 2²⁴−3, 1,000,000 */
label figure_label(double value);  /* 0.0123, 12.3, 2,410 */
label ratio_label(double ratio);   /* 1.17× */
label percent_label(double share); /* 95%, 0.4% */
label time_label(double seconds);  /* 12.3 µs */

/* Letters, digits and hyphens only, for a file's name. */
label slug(const char *string);

#endif
