/* A cheap test that rules out the BDI encodings that plainly cannot fit a line. */
#ifndef RUNGS_CORE_BDI_SCREEN_H
#define RUNGS_CORE_BDI_SCREEN_H

#include "core/bdi_line.h"

/* False only if no encoding with deltas of `delta` bytes, 1 or 2, fits the line.
 *
 * Every eighth byte starts a word of each width, so look at just the 2 * delta bytes there. Any of
 * these stubs that is too large for a delta belongs to a word that uses the base, and so lies
 * within two deltas of every other such stub. That needs no search for the base. */
FRAME_INLINE bool bdi_may_fit(const uint32_t *line, int size, int delta) {
    /* In the top of 32 bits, a stub wraps by itself. Raised, it is small if under 2 * half. */
    const int shift = 32 - 16 * delta;
    const uint32_t half = 1U << (8 * delta - 1 + shift);
    uint32_t raised[FRAME_MAX_LINE_WORDS / 2], largest = 0, distances = 0;
    FRAME_UNROLL
    for (int i = 0; i < size / 2; i++) {
        raised[i] = (line[2 * i] << shift) + half;
        largest = raised[i] > largest ? raised[i] : largest;
    }
    FRAME_UNROLL
    for (int i = 0; i < size / 2; i++) {
        uint32_t from_largest = raised[i] - largest + 2 * half;
        distances |= raised[i] < from_largest ? raised[i] : from_largest;
    }
    return distances < 4 * half;
}

#endif
