#include "support/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/portable.h"
#include "support/alloc.h"

static size_t edit_distance(const char *a, const char *b) {
    size_t length = strlen(b);
    size_t *row = must_calloc(length + 1, sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]);
            size_t best = min_u64(diagonal + differs, min_u64(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    size_t distance = row[length];
    free(row);
    return distance;
}

/* A name that holds the typed one, as "gpu/tuned" holds "tuned", counts as one edit away. */
static size_t remoteness(const char *typed, const char *valid) {
    size_t distance = edit_distance(typed, valid);
    return strlen(typed) >= 3 && strstr(valid, typed) ? min_u64(distance, 1) : distance;
}

void describe_unknown(failure *why, const char *kind, const char *name, const strings *valid) {
    size_t nearest = SIZE_MAX;
    for (size_t i = 0; i < valid->count; i++)
        nearest = min_u64(nearest, remoteness(name, valid->items[i]));
    bool near = nearest <= max_u64(2, strlen(name) / 3);

    text names = {0};
    for (size_t i = 0; i < valid->count; i++)
        if (!near || remoteness(name, valid->items[i]) == nearest)
            text_add_item(&names, near ? " or " : ", ", valid->items[i]);
    describe_failure(why, "unknown %s '%.200s'; %s %s%s", kind, name,
                     near ? "did you mean" : "choose from", text_string(&names), near ? "?" : "");
    text_free(&names);
}
