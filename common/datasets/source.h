/* The bytes of a user's file. A regular file is read on demand, so that an array can go straight
 * to its place. A pipe can be read only once, so its bytes are kept for later loads. */
#ifndef RUNGS_DATASETS_SOURCE_H
#define RUNGS_DATASETS_SOURCE_H

#include <stddef.h>
#include <stdint.h>

#include "support/failure.h"

typedef struct source {
    uint64_t length;      /* of the whole file */
    const uint8_t *bytes; /* its first `held` bytes */
    size_t held;
    uint8_t *buffer; /* `bytes`, where they are ours to free; else all of them are held */
    int descriptor;  /* open while there is a buffer */
} source;

/* Holds enough of the start to tell the format by. "-" is standard input. */
bool source_open(const char *path, source *in, failure *why);
source source_in_memory(const void *bytes, size_t length);
void source_close(source *in);

/* Afterwards in->bytes is the whole file. */
bool source_hold_all(source *in, failure *why);

/* The range must lie within the file. */
bool source_copy(const source *in, uint64_t offset, size_t length, void *out, failure *why);

static inline uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

static inline uint32_t big_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

bool source_has(const source *in, size_t offset, const char *signature, size_t length);

#endif
