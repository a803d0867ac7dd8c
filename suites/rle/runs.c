#include "suites/rle/runs.h"

#include <inttypes.h>

#include "core/pieces.h"

/* The first place from `at` on where a run starts, or else `limit`. */
static uint64_t next_start(const uint8_t *in, uint64_t at, uint64_t limit) {
    enum { STRIDE = 8 };
    while (at && at + STRIDE <= limit && memcmp(in + at - 1, in + at, STRIDE) == 0)
        at += STRIDE;
    while (at && at < limit && in[at] == in[at - 1])
        at++;
    return at;
}

/* Counts the runs that start in the piece, and writes them unless `values` is null. */
static uint64_t encode_piece(const uint8_t *in, uint64_t n, int piece, uint8_t *values,
                             uint32_t *lengths) {
    uint64_t runs = 0, limit = piece_start(n, piece + 1);
    for (uint64_t start = next_start(in, piece_start(n, piece), limit); start < limit;) {
        uint64_t end = next_start(in, start + 1, n);
        for (; start < end; runs++) {
            uint64_t length = min_u64(end - start, RUNGS_MAX_RUN);
            if (values) {
                values[runs] = in[start];
                lengths[runs] = (uint32_t)length;
            }
            start += length;
        }
    }
    return runs;
}

void encode_reference(rungs_case *job, const rungs_buffer *bytes, rungs_buffer *values,
                      rungs_buffer *lengths) {
    uint64_t n = bytes->count, before[MOST_PIECES + 1] = {0};
    int pieces = pieces_of(n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] = encode_piece(bytes->values, n, p, NULL, NULL);
    for (int p = 0; p < pieces; p++)
        before[p + 1] += before[p];
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        encode_piece(bytes->values, n, p, (uint8_t *)values->values + before[p],
                     (uint32_t *)lengths->values + before[p]);
    uint64_t runs = before[pieces];
    values->count = lengths->count = runs;
    rungs_note(job, "%" PRIu64 " run%s", runs, runs == 1 ? "" : "s");
}
