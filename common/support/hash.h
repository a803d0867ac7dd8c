/* A quick hash, for telling whether something has changed. */
#ifndef RUNGS_SUPPORT_HASH_H
#define RUNGS_SUPPORT_HASH_H

#include <stdint.h>
#include <string.h>

#define FIRST_HASH UINT64_C(0xcbf29ce484222325)

/* FNV-1a, a word at a time. */
static inline uint64_t hash_more(uint64_t hash, const void *bytes, uint64_t length) {
    for (uint64_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, length - at < 8 ? length - at : 8);
        hash = (hash ^ word) * 0x100000001b3;
        hash ^= hash >> 32;
    }
    return hash;
}

#endif
