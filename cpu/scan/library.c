#include "cpu/runtime/arguments.h"
#include "cpu/scan/serial.h"
#include "cpu/scan/short_inputs.h"
#include "cpu/scan/stages.h"

rungs_status TYPED(rungs_scan)(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
                               int threads) {
    uint64_t bytes = n * sizeof(elem);
    if (!is_array(in, n, sizeof(elem)) || !is_array(out, n, sizeof(elem)) || threads < 0 ||
        (kind != RUNGS_INCLUSIVE && kind != RUNGS_EXCLUSIVE) ||
        (in != out && overlap(in, bytes, out, bytes)))
        return RUNGS_BAD_ARGUMENT;

    if (n <= SERIAL_ELEMENTS) {
        scan_serial(in, out, (span){0, n}, widen(identity()), kind);
        set_first_result(out, n, kind);
        return RUNGS_OK;
    }
    give_head_start(in, bytes);
    /* In place, the lines to be written are in the cache already. */
    scan_job job = {in, out, kind, .streaming = bytes >= STREAMING_BYTES && in != out};
    const pipeline_stages *stages =
        bytes < 2048 ? ISA_BRIEF(TYPED(scan_stages)) : ISA_BEST(TYPED(scan_stages));
    pipeline plan = {stages, &job, in, n, sizeof(elem), summary_of(widen(identity()))};
    pipeline_run(&plan, threads);
    set_first_result(out, n, kind);
    return RUNGS_OK;
}
