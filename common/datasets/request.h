/* What is asked of a file, and what comes of reading it. */
#ifndef RUNGS_DATASETS_REQUEST_H
#define RUNGS_DATASETS_REQUEST_H

#include "datasets/array.h"

typedef struct load_request {
    const char *path;    /* "-" is standard input, which may be loaded more than once */
    const char *format;  /* --format, or null to tell by content and then by extension */
    const char *columns; /* --column, or null */
    const char *decimal; /* --decimal: "point" or "comma", or null */
    /* The result has `type`. With RUNGS_NO_TYPE it has the file's own type if that is among
     * `accepted`, else the narrowest of them that holds every value exactly. Raw bytes are read
     * as `type`, else as the narrowest accepted type. An `accepted` of 0 means any. */
    rungs_type type;
    unsigned accepted;
    /* The values in each element, up to LOAD_MAX_FIELDS. A table gives them as that many columns.
     */
    int fields;
    const char *header; /* --header: "yes" or "no", or null */
} load_request;

enum { LOAD_MAX_DIMENSIONS = 32, LOAD_MAX_FIELDS = 16 };

typedef struct loaded_file {
    array data;         /* in C order, with channels and fields interleaved */
    const char *format; /* "png", "npy", "table", "raw", ... */
    int channels;       /* 3 for a colour image, else 1 */
    int dimensions;
    uint64_t shape[LOAD_MAX_DIMENSIONS];
    char how_read[256]; /* choices that a user would want to confirm, or empty */
    char warning[256];  /* a sign that the values are not the ones meant, or empty */
} loaded_file;

#endif
