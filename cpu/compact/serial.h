/* Compaction of a part of an array, an element at a time. */
#ifndef RUNGS_CPU_COMPACT_SERIAL_H
#define RUNGS_CPU_COMPACT_SERIAL_H

#include <string.h>

#include "core/element.h"
#include "cpu/runtime/span.h"

/* A float is zero if no bit but its sign is set. Comparing it would also drop denormals, for a
 * caller who has those treated as zero. */
#define SIGN_IF_FLOAT (ELEM_IS_FLOAT ? UINT64_C(1) << (8 * sizeof(elem) - 1) : 0)

static inline bool is_kept(elem value) {
    uint32_t word;
    uint64_t bits = 0;
    memcpy(&word, &value, sizeof word);
    memcpy(&bits, &value, sizeof value);
    return sizeof value == sizeof word ? word & ~(uint32_t)SIGN_IF_FLOAT : bits & ~SIGN_IF_FLOAT;
}

static inline uint64_t count_serial(const elem *in, span part) {
    uint64_t kept = 0;
    for (uint64_t i = part.begin; i < part.end; i++)
        kept += is_kept(in[i]);
    return kept;
}

/* Fills `place` in the output from the input at `from`. It stops when the place is full, so the
 * unconditional store never lands on a neighbour's. */
static inline void compact_serial(const elem *in, uint64_t from, elem *out, span place) {
    for (uint64_t i = from, at = place.begin; at < place.end; i++) {
        elem value = in[i];
        out[at] = value;
        at += is_kept(value);
    }
}

#endif
