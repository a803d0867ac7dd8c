#include "suites/rle/runs.h"

#include <inttypes.h>

#include "core/pieces.h"

void narrow_run_dataset(const rungs_case *job, rungs_dataset *dataset) {
    if (*rungs_parameter_text(job, "type"))
        dataset->types =
            RUNGS_TYPE_BIT(RUNGS_U16) | RUNGS_TYPE_BIT(RUNGS_U32) | RUNGS_TYPE_BIT(RUNGS_U64);
}

/* The first place from `at` on where a run starts, or else `limit`. */
static inline uint64_t next_start(const char *in, size_t size, uint64_t at, uint64_t limit) {
    const size_t stride = 8 / size;
    while (at && at + stride <= limit && memcmp(in + (at - 1) * size, in + at * size, 8) == 0)
        at += stride;
    while (at && at < limit && memcmp(in + (at - 1) * size, in + at * size, size) == 0)
        at++;
    return at;
}

/* Counts the runs that start in the piece, and writes them unless `values` is null. */
static inline __attribute__((always_inline)) uint64_t
encode_sized(const rungs_buffer *source, size_t size, int piece, char *values, uint32_t *lengths) {
    const char *in = source->values;
    uint64_t n = source->count, runs = 0, limit = piece_start(n, piece + 1);
    for (uint64_t start = next_start(in, size, piece_start(n, piece), limit); start < limit;) {
        uint64_t end = next_start(in, size, start + 1, n);
        for (; start < end; runs++) {
            uint64_t length = min_u64(end - start, RUNGS_MAX_RUN);
            if (values) {
                memcpy(values + runs * size, in + start * size, size);
                lengths[runs] = (uint32_t)length;
            }
            start += length;
        }
    }
    return runs;
}

/* A size that is known when compiling needs no call to compare. */
static uint64_t encode_piece(const rungs_buffer *source, int piece, char *values,
                             uint32_t *lengths) {
    switch (rungs_type_size(source->type)) {
    case 1:
        return encode_sized(source, 1, piece, values, lengths);
    case 2:
        return encode_sized(source, 2, piece, values, lengths);
    case 4:
        return encode_sized(source, 4, piece, values, lengths);
    default:
        return encode_sized(source, 8, piece, values, lengths);
    }
}

void encode_reference(rungs_case *job, const rungs_buffer *source, rungs_buffer *values,
                      rungs_buffer *lengths) {
    uint64_t n = source->count, before[MOST_PIECES + 1] = {0};
    int pieces = pieces_of(n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] = encode_piece(source, p, NULL, NULL);
    for (int p = 0; p < pieces; p++)
        before[p + 1] += before[p];
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        encode_piece(source, p, (char *)values->values + before[p] * rungs_type_size(source->type),
                     (uint32_t *)lengths->values + before[p]);
    uint64_t runs = before[pieces];
    values->count = lengths->count = runs;
    rungs_note(job, "%" PRIu64 " run%s", runs, runs == 1 ? "" : "s");
}
