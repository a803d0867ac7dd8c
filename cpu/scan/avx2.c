/* Scan w elements inside a register, then add the total of all earlier registers to every lane.
 *
 * Inside the register it is the Hillis-Steele scan: shift by 1, 2 and 4 lanes, and combine each
 * time (lanes_scan in lanes.h). Work n log w, depth n/w. In the cache the shuffles limit it;
 * beyond that, what one core can draw from memory. No instruction is known for a user's operator,
 * so that goes an element at a time. */
#include "cpu/scan/avx2.h"

SIMD void TYPED(scan_avx2)(const rungs_scan_args *args, span part, carry total_before) {
    const elem *in = args->in;
    elem *out = args->out;
    rungs_scan_kind kind = args->kind;

    carry total = total_before;
    uint64_t i = part.begin;
#if OPERATOR_HAS_LANES
    running before = running_of(total);
    for (; i + LANES <= part.end; i += LANES)
        lanes_store(out + i, scan_vector(lanes_load(in + i), &before, kind));
    total = running_total(before);
#endif
    scan_serial(in, out, (span){i, part.end}, total, kind);
}

static rungs_status run(const rungs_call *call) {
    TYPED(scan_avx2)(&call->scan, (span){0, call->scan.n}, widen(identity()));
    set_first_result(call->scan.out, call->scan.n, call->scan.kind);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Scan each vector with shifts inside its register, then add the running total.",
    .work = "n log w",
    .depth = "n/w",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
