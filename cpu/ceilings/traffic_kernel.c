#include "cpu/ceilings/traffic_kernel.h"

#include "cpu/simd/vector.h"

SIMD_INLINE void fetch_for(const char *line, traffic_fetch fetch, lookahead *next) {
    if (fetch == FETCH_NEAR)
        prefetch_beyond(line);
    else if (fetch == FETCH_FAR)
        lookahead_step(next);
}

SIMD_INLINE uint32_t read_bytes(const char *from, size_t bytes, traffic_fetch fetch,
                                lookahead next) {
    enum { VECTORS = 2 * CACHE_LINE / SIMD_BYTES };
    word_vector sums[VECTORS] = {{0}};
    size_t done = 0;
    for (; done + sizeof sums <= bytes; done += sizeof sums) {
        fetch_for(from + done, fetch, &next);
        fetch_for(from + done + CACHE_LINE, fetch, &next);
        for (size_t v = 0; v < VECTORS; v++)
            sums[v] += (word_vector)vector_load(from + done + v * SIMD_BYTES);
    }
    for (size_t v = 1; v < VECTORS; v++)
        sums[0] += sums[v];
    uint32_t sum = 0;
    for (size_t lane = 0; lane < SIMD_BYTES / sizeof sum; lane++)
        sum += sums[0][lane];
    for (; done < bytes; done++)
        sum += (uint32_t)(uint8_t)from[done] << done % 4 * 8;
    return sum;
}

/* These two return how many bytes they did, which is all of the whole lines. */
SIMD_INLINE size_t copy_lines(char *to, const char *from, size_t bytes, traffic_fetch fetch,
                              bool streaming, lookahead next) {
    size_t done = 0;
    for (; done + CACHE_LINE <= bytes; done += CACHE_LINE) {
        fetch_for(from + done, fetch, &next);
        for (size_t i = 0; i < CACHE_LINE; i += SIMD_BYTES)
            vector_put(to + done + i, vector_load(from + done + i), streaming);
    }
    return done;
}

SIMD_INLINE size_t fill_lines(char *to, size_t bytes, bool streaming) {
    size_t done = 0;
    for (; done + CACHE_LINE <= bytes; done += CACHE_LINE)
        for (size_t i = 0; i < CACHE_LINE; i += SIMD_BYTES)
            vector_put(to + done + i, vector_of_byte(TRAFFIC_FILL_BYTE), streaming);
    return done;
}

static void move_by_libc(char *to, const char *from, span part) {
    if (from)
        memcpy(to + part.begin, from + part.begin, part.end - part.begin);
    else
        memset(to + part.begin, TRAFFIC_FILL_BYTE, part.end - part.begin);
}

SIMD_INLINE uint32_t move_fetching(traffic_move piece, traffic_fetch fetch, traffic_store store,
                                   lookahead next) {
    const char *from = piece.from;
    char *to = piece.to;
    if (!to)
        return read_bytes(from, piece.bytes, fetch, next);
    size_t head = store == STORE_LIBC ? 0 : min_u64(piece.bytes, -(uintptr_t)to % CACHE_LINE);
    if (head) { /* up to the output's first whole line */
        move_by_libc(to, from, (span){0, head});
        to += head;
        from = from ? from + head : NULL;
        piece.bytes -= head;
    }
    size_t done = 0;
    if (store == STORE_STREAMING) {
        done = from ? copy_lines(to, from, piece.bytes, fetch, true, next)
                    : fill_lines(to, piece.bytes, true);
        streams_complete();
    } else if (store == STORE_CACHED) {
        done = from ? copy_lines(to, from, piece.bytes, fetch, false, next)
                    : fill_lines(to, piece.bytes, false);
    }
    move_by_libc(to, from, (span){done, piece.bytes});
    return 0;
}

/* Each way to fetch gets loops of its own, with no test inside them. */
SIMD static uint32_t move(traffic_move piece, traffic_fetch fetch, traffic_store store,
                          lookahead next) {
    if (fetch == FETCH_NEAR)
        return move_fetching(piece, FETCH_NEAR, store, next);
    if (fetch == FETCH_FAR)
        return move_fetching(piece, FETCH_FAR, store, next);
    return move_fetching(piece, FETCH_NONE, store, next);
}

const traffic_kernel SIMD_NAME(traffic_loops) = {move};
