/* Reduce, then scan: each of p threads totals its share, the p totals are scanned, and each thread
 * scans its share starting from the total of the shares before it.
 *
 * Work 2n, depth n/p + p. The input is read twice, and a large one comes from memory both times. */
#include "cpu/runtime/rung.h"
#include "cpu/scan/serial.h"

static rungs_status run(const rungs_call *call) {
    rungs_scan_args args = call->scan;
    int parts = threads_of(call);
    carry totals[POOL_MAX_THREADS];
    totals[parts - 1] =
        widen(identity()); /* no share comes after the last, so it is not totalled */

#pragma omp parallel num_threads(parts)
    {
#pragma omp for schedule(static, 1)
        for (int part = 0; part < parts - 1; part++)
            totals[part] = reduce_serial(args.in, span_share(args.n, part, parts));
#pragma omp single
        scan_totals(totals, parts);
#pragma omp for schedule(static, 1) nowait
        for (int part = 0; part < parts; part++)
            scan_serial(args.in, args.out, span_share(args.n, part, parts), totals[part],
                        args.kind);
    }
    set_first_result(call->scan.out, call->scan.n, call->scan.kind);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/openmp",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread totals its share, then scans it from the total of the shares before.",
    .work = "2n",
    .depth = "n/p + p",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
