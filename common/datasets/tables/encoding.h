/* Text as editors and spreadsheets save it: UTF-8, UTF-16 or UTF-32, or a one-byte code page. */
#ifndef RUNGS_DATASETS_TABLES_ENCODING_H
#define RUNGS_DATASETS_TABLES_ENCODING_H

#include "datasets/array.h"
#include "datasets/source.h"

/* Judged from the start of the file. If `doubtful`, wide text must have a byte-order mark. */
bool looks_like_text(const source *in, bool doubtful);

typedef struct decoded_text {
    const char *start, *end; /* without the byte-order mark; not terminated */
    const char *encoding;    /* null unless it had to be converted to UTF-8 */
    array storage;           /* for the caller to free, also after a failure */
} decoded_text;

bool decode_text(source *in, decoded_text *out, failure *why);

/* A short piece of a file as UTF-8 on one line, cut if need be. Other bytes count as Latin-1. */
typedef struct excerpt {
    char chars[160];
} excerpt;

excerpt make_excerpt(const char *start, const char *end);

#endif
