/* Turns output of any length and alignment into whole cache lines, which can be streamed. Bytes
 * gather in a small stage that lies on lines as the destination does. Only the bytes that were
 * advanced over reach the destination, so threads may write side by side. */
#ifndef RUNGS_CPU_SIMD_WRITER_H
#define RUNGS_CPU_SIMD_WRITER_H

#include <stdalign.h>

#include "cpu/runtime/tuning.h"
#include "cpu/simd/vector.h"

/* The bytes at `next` that may always be written, junk included. */
enum { WRITER_ROOM = 512 };

typedef struct writer_stage {
    alignas(CACHE_LINE) char bytes[WRITER_BYTES + WRITER_ROOM + CACHE_LINE];
} writer_stage;

typedef struct writer {
    char *stage;
    char *first, *next; /* the staged bytes */
    char *to;           /* where `first` belongs */
    bool streaming;
} writer;

SIMD_INLINE writer writer_open(writer_stage *stage, void *to, bool streaming) {
    char *first = stage->bytes + (uintptr_t)to % CACHE_LINE;
    return (writer){stage->bytes, first, first, to, streaming};
}

/* A writer with no stage, for output that stays in the cache and has room for the junk. It can
 * advance, append and close. */
SIMD_INLINE writer writer_direct(void *to) {
    return (writer){NULL, to, to, to, false};
}

SIMD_INLINE bool writer_is_direct(const writer *out) {
    return !out->stage;
}

/* Sends every complete line, of which there must be one, and keeps the rest. */
SIMD_INLINE void writer_send_lines(writer *out) {
    size_t staged = (size_t)(out->next - out->stage);
    const char *from = out->first, *end = out->next - staged % CACHE_LINE;
    if (from != out->stage) {
        size_t head = (size_t)(out->stage + CACHE_LINE - from);
        memcpy(out->to, from, head);
        out->to += head;
        from += head;
    }
    for (; from < end; from += SIMD_BYTES, out->to += SIMD_BYTES)
        vector_put(out->to, vector_load(from), out->streaming);
    memcpy(out->stage, end, CACHE_LINE);
    out->first = out->stage;
    out->next = out->stage + staged % CACHE_LINE;
}

/* A store that straddles two lines holds up those after it until both have arrived. */
SIMD_INLINE void prefetch_output(const char *next, size_t bytes) {
    for (size_t at = 0; at == 0 || at < bytes; at += CACHE_LINE)
        __builtin_prefetch(next + at + WRITER_BYTES, 1);
}

/* Keeps that many of the bytes written at `next`. */
SIMD_INLINE void writer_advance(writer *out, size_t bytes) {
    if (writer_is_direct(out))
        prefetch_output(out->next, bytes);
    out->next += bytes;
    if (!writer_is_direct(out) && __builtin_expect(out->next >= out->stage + WRITER_BYTES, 0))
        writer_send_lines(out);
}

SIMD_INLINE void writer_append(writer *out, const void *from, size_t bytes) {
    memcpy(out->next, from, bytes);
    writer_advance(out, bytes);
}

/* Appends any number of bytes, whose whole lines do not go through the stage. A line's worth of
 * junk after them is read too. */
SIMD_INLINE void writer_copy(writer *out, const void *start, size_t bytes) {
    const char *from = start;
    size_t head = CACHE_LINE - (uintptr_t)out->next % CACHE_LINE;
    if (bytes >= head) {
        memcpy(out->next, from, CACHE_LINE);
        out->next += head;
        writer_send_lines(out);
        for (from += head, bytes -= head; bytes >= CACHE_LINE; bytes -= CACHE_LINE)
            for (size_t i = 0; i < CACHE_LINE;
                 i += SIMD_BYTES, from += SIMD_BYTES, out->to += SIMD_BYTES)
                vector_put(out->to, vector_load(from), out->streaming);
    }
    memcpy(out->next, from, CACHE_LINE);
    out->next += bytes;
}

/* Appends `count` bytes of a vector of equal elements, which the output is aligned for. The middle
 * of a long run does not go through the stage. */
SIMD_INLINE void writer_repeat(writer *out, vector copies, size_t count) {
    vector_store(out->next, copies);
    if (__builtin_expect(count > SIMD_BYTES, 0)) {
        size_t staged = min_u64(count, WRITER_ROOM);
        for (size_t i = SIMD_BYTES; i < staged; i += SIMD_BYTES)
            vector_store(out->next + i, copies);
        if (count > WRITER_ROOM) {
            size_t head = CACHE_LINE - (uintptr_t)out->next % CACHE_LINE;
            out->next += head;
            writer_send_lines(out);
            count -= head;
            for (char *end = out->to + count - count % CACHE_LINE; out->to < end;
                 out->to += SIMD_BYTES)
                vector_put(out->to, copies, out->streaming);
            count %= CACHE_LINE;
            for (size_t i = 0; i < CACHE_LINE; i += SIMD_BYTES)
                vector_store(out->next + i, copies);
        }
    }
    writer_advance(out, count);
}

/* Returns the end of what was written. */
SIMD_INLINE void *writer_close(writer *out) {
    if (writer_is_direct(out))
        return out->next;
    if (out->next >= out->stage + CACHE_LINE)
        writer_send_lines(out);
    size_t rest = (size_t)(out->next - out->first);
    memcpy(out->to, out->first, rest);
    if (out->streaming)
        streams_complete();
    return out->to + rest;
}

#endif
