#include "suites/rle/runs.h"

#include <inttypes.h>

void encode_reference(rungs_case *job, const rungs_buffer *bytes, rungs_buffer *values,
                      rungs_buffer *lengths) {
    const uint8_t *in = bytes->values;
    uint8_t *run_values = values->values;
    uint32_t *run_lengths = lengths->values;
    uint64_t runs = 0, n = bytes->count;
    for (uint64_t start = 0, end; start < n; start = end, runs++) {
        uint64_t limit = n - start < RUNGS_MAX_RUN ? n : start + RUNGS_MAX_RUN;
        for (end = start + 1; end < limit && in[end] == in[start];)
            end++;
        run_values[runs] = in[start];
        run_lengths[runs] = (uint32_t)(end - start);
    }
    values->count = lengths->count = runs;
    rungs_note(job, "%" PRIu64 " run%s", runs, runs == 1 ? "" : "s");
}
