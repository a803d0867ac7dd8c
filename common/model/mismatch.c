#include "model/mismatch.h"

#include <float.h>
#include <math.h>

#include "core/portable.h"

enum {
    PIECE = 1 << 16,
    /* Covers any tree of additions over 2^32 terms, up and down again. */
    TREE_ROUNDINGS = 64,
    /* A narrow carry is rounded once a tile, and no library's tiles are shorter than this. */
    SHORTEST_TILE = 1024
};

double error_bound(const buffer *expected, uint64_t index, bool narrow_carry) {
    double roundoff = (expected->type == RUNGS_F32 ? FLT_EPSILON : DBL_EPSILON) / 2;
    double terms = (double)(expected->terms_before + index + 1);
    double roundings = TREE_ROUNDINGS + (narrow_carry ? terms / SHORTEST_TILE : 0);
    double serial_sum_in_double = terms * (DBL_EPSILON / 2);
    return expected->magnitudes[index / MAGNITUDE_SPAN] *
           (roundings * roundoff + serial_sum_in_double);
}

static double real_at(rungs_type type, const void *values, uint64_t index) {
    return type == RUNGS_F32 ? ((const float *)values)[index] : ((const double *)values)[index];
}

static uint64_t first_too_far(const buffer *expected, const void *found, uint64_t first,
                              uint64_t count, bool narrow_carry) {
    for (uint64_t i = 0; i < count; i++) {
        double wanted = real_at(expected->type, expected->values, first + i);
        double got = real_at(expected->type, found, i);
        if (got == wanted || (isnan(got) && isnan(wanted)))
            continue;
        if (!isfinite(got - wanted) ||
            !(fabs(got - wanted) <= error_bound(expected, first + i, narrow_carry)))
            return first + i;
    }
    return UINT64_MAX;
}

static uint64_t first_different(const buffer *expected, const char *found, uint64_t first,
                                uint64_t count) {
    size_t size = rungs_type_size(expected->type);
    const char *wanted = (const char *)expected->values + first * size;
    if (memcmp(wanted, found, count * size) == 0)
        return UINT64_MAX;
    uint64_t byte = 0;
    while (wanted[byte] == found[byte])
        byte++;
    return first + byte / size;
}

uint64_t first_mismatch(const buffer *expected, const void *found, uint64_t first, uint64_t count,
                        bool narrow_carry) {
    uint64_t earliest = UINT64_MAX;
#pragma omp parallel for reduction(min : earliest) if (count > 16 * PIECE)
    for (uint64_t start = 0; start < count; start += PIECE) {
        const char *piece = (const char *)found + start * rungs_type_size(expected->type);
        uint64_t length = min_u64(PIECE, count - start);
        earliest = min_u64(earliest,
                           expected->magnitudes
                               ? first_too_far(expected, piece, first + start, length, narrow_carry)
                               : first_different(expected, piece, first + start, length));
    }
    return earliest;
}
