/* Input that will be needed later, fetched a cache line at a time from inside a loop that is busy
 * with something else. That keeps loads from memory in flight beside the loop's own stores. */
#ifndef RUNGS_CPU_LOOKAHEAD_H
#define RUNGS_CPU_LOOKAHEAD_H

#include "cpu/runtime/pool.h"
#include "cpu/runtime/span.h"

typedef struct lookahead {
    const char *next, *end;
    size_t fetches, owed;
} lookahead;

/* Only whole groups of pages are fetched. The hardware is left to find any remainder. */
static inline lookahead lookahead_over(const void *array, span part, size_t element_bytes) {
    const char *start = (const char *)array + part.begin * element_bytes;
    size_t bytes = (part.end - part.begin) * element_bytes;
    return (lookahead){start, start + (bytes - bytes % PAGE_GROUP_BYTES), 0, 0};
}

/* For a loop that reads `part` itself: all but its first group of pages. */
static inline lookahead lookahead_within(const void *array, span part, size_t element_bytes) {
    part.begin = min_u64(part.end, part.begin + PAGE_GROUP_BYTES / element_bytes);
    return lookahead_over(array, part, element_bytes);
}

/* One line from each page of a group. */
static inline __attribute__((always_inline)) void lookahead_fetch(lookahead *ahead) {
    if (ahead->next == ahead->end)
        return;
    for (size_t page = 0; page < PREFETCH_PAGES; page++)
        __builtin_prefetch(ahead->next + page * PAGE_BYTES, 0, PREFETCH_LOCALITY);
    bool group_done = ++ahead->fetches % (PAGE_BYTES / CACHE_LINE) == 0;
    ahead->next += CACHE_LINE + (group_done ? PAGE_GROUP_BYTES - PAGE_BYTES : 0);
}

/* Fetches that many more lines, on average. */
static inline __attribute__((always_inline)) void lookahead_lines(lookahead *ahead, size_t lines) {
    for (size_t i = 0; i < lines / PREFETCH_PAGES; i++)
        lookahead_fetch(ahead);
    if (lines % PREFETCH_PAGES != 0 && (ahead->owed += lines % PREFETCH_PAGES) >= PREFETCH_PAGES) {
        ahead->owed -= PREFETCH_PAGES;
        lookahead_fetch(ahead);
    }
}

static inline __attribute__((always_inline)) void lookahead_step(lookahead *ahead) {
    lookahead_lines(ahead, 1);
}

/* For a loop that is its own lookahead. A prefetch past the end of an array is harmless. */
static inline __attribute__((always_inline)) void prefetch_beyond(const void *current) {
    __builtin_prefetch((const char *)current + PREFETCH_BYTES, 0, PREFETCH_LOCALITY);
}

#endif
