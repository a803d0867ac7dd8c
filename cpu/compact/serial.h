/* Compaction of a part of an array, an element at a time. */
#ifndef RUNGS_CPU_COMPACT_SERIAL_H
#define RUNGS_CPU_COMPACT_SERIAL_H

#include "core/element.h"
#include "cpu/runtime/span.h"

static inline uint64_t count_serial(const elem *in, span part) {
    uint64_t kept = 0;
    for (uint64_t i = part.begin; i < part.end; i++)
        kept += in[i] != 0;
    return kept;
}

/* Fills `place` in the output from the input at `from`. It stops when the place is full, so the
 * unconditional store never lands on a neighbour's. */
static inline void compact_serial(const elem *in, uint64_t from, elem *out, span place) {
    for (uint64_t i = from, at = place.begin; at < place.end; i++) {
        elem value = in[i];
        out[at] = value;
        at += value != 0;
    }
}

#endif
