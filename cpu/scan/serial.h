/* The loops of cpu/scalar on a part of an array: a thread's share, or what vectors leave over. */
#ifndef RUNGS_CPU_SCAN_SERIAL_H
#define RUNGS_CPU_SCAN_SERIAL_H

#include "core/operator.h"
#include "cpu/runtime/span.h"

static inline carry reduce_serial(const elem *in, span part) {
    carry total = widen(identity());
    for (uint64_t i = part.begin; i < part.end; i++)
        total = combine_carries(total, widen(in[i]));
    return total;
}

/* Starts from the total of what came before the part, and returns the total at its end. */
static inline carry scan_serial(const elem *in, elem *out, span part, carry total,
                                rungs_scan_kind kind) {
    for (uint64_t i = part.begin; i < part.end; i++) {
        carry before = total;
        total = combine_carries(total, widen(in[i]));
        out[i] = narrow(kind == RUNGS_EXCLUSIVE ? before : total);
    }
    return total;
}

/* The last step of a whole scan: an exclusive one's first result has no terms. */
static inline void set_first_result(void *out, uint64_t n, rungs_scan_kind kind) {
    if (kind == RUNGS_EXCLUSIVE && n > 0)
        *(elem *)out = of_nothing();
}

/* Replaces each part's total with the total of the parts before it. */
static inline void scan_totals(carry *totals, int parts) {
    carry before = widen(identity());
    for (int part = 0; part < parts; part++) {
        carry own = totals[part];
        totals[part] = before;
        before = combine_carries(before, own);
    }
}

#endif
