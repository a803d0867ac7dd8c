#include "plots/look.h"

#include "support/alloc.h"
#include "support/text.h"

/* Rungs that meet in a panel differ in their marker's shape wherever they share a colour. */
static const struct {
    const char *rung;
    look look;
} known[] = {
    {"cpu/ceiling", {GREY, PLUS}},
    {"cpu/tuned", {BLUE, CIRCLE}},
    {"cpu/scalar", {WINE, SQUARE}},
    {"cpu/avx2", {ORANGE, TRIANGLE}},
    {"cpu/openmp", {GREEN, DIAMOND}},
    {"cpu/pthreads", {PINK, WEDGE}},
    {"cpu/std-par", {BLACK, OPEN_CIRCLE}},
    {"cpu/scan-scatter", {SKY, PENTAGON}},
    {"cpu/atomic", {OLIVE, CROSS}},
    {"cpu/bin-owner", {INDIGO, STAR}},
    {"cpu/avx512", {SKY, OPEN_SQUARE}},
    {"cpu/avx2-ilp", {OLIVE, OPEN_DIAMOND}},
    {"cpu/multithread", {INDIGO, OPEN_TRIANGLE}},
    {"cpu/raw", {BLACK, OPEN_TRIANGLE}},
    {"gpu/ceiling", {GREY, CROSS}},
    {"gpu/tuned", {VERMILION, CIRCLE}},
    {"gpu/naive", {WINE, WEDGE}},
    {"gpu/work-efficient", {ORANGE, DIAMOND}},
    {"gpu/shared", {GREEN, SQUARE}},
    {"gpu/shared-padded", {SKY, TRIANGLE}},
    {"gpu/warp-shuffle", {PINK, PENTAGON}},
    {"gpu/look-back", {BLUE, STAR}},
    {"gpu/cub", {BLACK, OPEN_SQUARE}},
    {"gpu/thrust", {OLIVE, OPEN_TRIANGLE}},
    {"gpu/thrust-cached", {INDIGO, OPEN_DIAMOND}},
    {"gpu/sort", {SKY, OPEN_CIRCLE}},
    {"gpu/bin-owner", {PINK, TRIANGLE}},
    {"gpu/scalar", {WINE, OPEN_SQUARE}},
    {"gpu/warp", {GREEN, TRIANGLE}},
    {"gpu/warp-ilp", {SKY, DIAMOND}},
    {"gpu/multicore", {PINK, SQUARE}},
    {"gpu/single-sm", {ORANGE, WEDGE}},
    {"gpu/multithread", {BLUE, PENTAGON}},
    {"gpu/raw", {BLACK, OPEN_WEDGE}},
    {"gpu/inline", {BLUE, SQUARE}},
    {"gpu/assist-warps", {GREEN, PENTAGON}},
};

static bool is_taken(look wanted) {
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].look.colour == wanted.colour && known[i].look.marker == wanted.marker)
            return true;
    return false;
}

look look_of(const char *rung) {
    static const uint32_t colours[] = {BLUE, GREEN, ORANGE, SKY, PINK, INDIGO, WINE, OLIVE};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (same(known[i].rung, rung))
            return known[i].look;

    const uint32_t fnv_prime = 16777619;
    uint32_t hash = 2166136261U;
    for (const char *c = rung; *c; c++)
        hash = (hash ^ (unsigned char)*c) * fnv_prime;
    for (;; hash = hash * fnv_prime + 1) {
        look drawn = {colours[(hash >> 8) % COUNT_OF(colours)], (marker)(PLUS + hash % PENTAGON)};
        if (!is_taken(drawn))
            return drawn;
    }
}
