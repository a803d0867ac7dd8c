/* A growing string, and a list of strings. Both start as {0}. */
#ifndef RUNGS_SUPPORT_TEXT_H
#define RUNGS_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct text {
    char *chars;
    size_t length, capacity;
} text;

void text_add_bytes(text *out, const char *bytes, size_t length);
void text_add(text *out, const char *string);
void text_addf(text *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds `separator` first, unless the text is empty. */
void text_add_item(text *out, const char *separator, const char *item);
/* Adds one word, quoted if a POSIX shell would otherwise change it. */
void text_add_shell_word(text *out, const char *word);
/* Every occurrence of `old`, which is not empty. */
void text_replace(text *out, const char *old, const char *fresh);
/* Never null; valid until the text changes. */
const char *text_string(const text *source);
void text_free(text *source);

/* Owns copies of its strings. */
typedef struct strings {
    char **items;
    size_t count;
} strings;

void strings_add(strings *list, const char *string);
void strings_add_once(strings *list, const char *string);
/* The index of the string, or -1. */
long strings_find(const strings *list, const char *string);
/* Empty pieces are kept; an empty string gives an empty list. */
strings strings_split(const char *string, char separator);
void strings_free(strings *list);

bool same(const char *a, const char *b);
/* For a flag: not null, 0, no or false. */
bool is_yes(const char *value);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);

#endif
