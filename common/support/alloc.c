#include "support/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

static void *or_exit(void *memory) {
    if (!memory) {
        complain("out of memory");
        exit(EXIT_BAD_INPUT);
    }
    return memory;
}

void *must_calloc(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *must_realloc(void *memory, size_t count, size_t size) {
    return or_exit(reallocarray(memory, count ? count : 1, size));
}

char *must_strdup(const char *string) {
    return or_exit(strdup(string));
}

char *must_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *result = NULL;
    int length = vasprintf(&result, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : result);
}

void *must_grow(void *items, size_t count, size_t size) {
    /* The capacity is implied: the next power of two. */
    bool full = (count & (count - 1)) == 0;
    return full || !items ? must_realloc(items, 2 * count, size) : items;
}
