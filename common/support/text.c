#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"

static char *make_room(text *out, size_t more) {
    if (!out->chars || out->length + more >= out->capacity) {
        out->capacity = 2 * (out->length + more) + 32;
        out->chars = must_realloc(out->chars, out->capacity, 1);
    }
    return out->chars + out->length;
}

void text_add_bytes(text *out, const char *bytes, size_t length) {
    char *end = make_room(out, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    out->length += length;
}

void text_add(text *out, const char *string) {
    text_add_bytes(out, string, strlen(string));
}

void text_addf(text *out, const char *format, ...) {
    va_list measuring, writing;
    va_start(measuring, format);
    va_copy(writing, measuring);
    int length = vsnprintf(NULL, 0, format, measuring);
    if (length > 0) {
        vsnprintf(make_room(out, (size_t)length), (size_t)length + 1, format, writing);
        out->length += (size_t)length;
    }
    va_end(writing);
    va_end(measuring);
}

void text_add_item(text *out, const char *separator, const char *item) {
    if (out->length)
        text_add(out, separator);
    text_add(out, item);
}

void text_add_shell_word(text *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*word && !word[strspn(word, plain)]) {
        text_add(out, word);
        return;
    }
    text_add(out, "'");
    for (const char *c = word; *c; c++) {
        if (*c == '\'')
            text_add(out, "'\\''");
        else
            text_add_bytes(out, c, 1);
    }
    text_add(out, "'");
}

void text_replace(text *out, const char *old, const char *fresh) {
    text result = {0};
    const char *rest = text_string(out);
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old))
        text_addf(&result, "%.*s%s", (int)(found - rest), rest, fresh);
    text_add(&result, rest);
    text_free(out);
    *out = result;
}

const char *text_string(const text *source) {
    return source->length ? source->chars : "";
}

void text_free(text *source) {
    free(source->chars);
    *source = (text){0};
}

void strings_add(strings *list, const char *string) {
    APPEND(list->items, list->count, must_strdup(string));
}

void strings_add_once(strings *list, const char *string) {
    if (strings_find(list, string) < 0)
        strings_add(list, string);
}

long strings_find(const strings *list, const char *string) {
    for (size_t i = 0; i < list->count; i++)
        if (same(list->items[i], string))
            return (long)i;
    return -1;
}

strings strings_split(const char *string, char separator) {
    strings pieces = {0};
    for (const char *start = string; *string;) {
        const char *end = strchrnul(start, separator);
        APPEND(pieces.items, pieces.count, must_format("%.*s", (int)(end - start), start));
        if (!*end)
            break;
        start = end + 1;
    }
    return pieces;
}

void strings_free(strings *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (strings){0};
}

bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool is_yes(const char *value) {
    return value && !same(value, "0") && !same(value, "no") && !same(value, "false");
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && same(string + length - tail, suffix);
}
