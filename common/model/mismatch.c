#include "model/mismatch.h"

#include <math.h>

#include "core/portable.h"

enum { PIECE = 1 << 16 };

bool has_tolerance(const buffer *output) {
    return output->error_bound || output->absolute_error > 0 || output->relative_error > 0;
}

double real_at(rungs_member member, const void *element) {
    const void *value = (const char *)element + member.offset;
    return member.type == RUNGS_F32 ? *(const float *)value : *(const double *)value;
}

static const char *expected_at(const buffer *expected, uint64_t element) {
    return (const char *)expected->values + element * element_bytes(expected);
}

double error_allowed(const standard *held_to, uint64_t element, int member, double found) {
    const buffer *buf = held_to->expected;
    if (!held_to->job)
        return 0;
    double wanted = real_at(member_at(buf, member), expected_at(buf, element));
    double allowed =
        isfinite(wanted) ? buf->absolute_error + buf->relative_error * fabs(wanted) : 0;
    uint64_t index = element * (uint64_t)member_count(buf) + (uint64_t)member;
    return allowed + (buf->error_bound
                          ? buf->error_bound(held_to->job, index, found, held_to->rung_flags)
                          : 0);
}

static bool is_close(const standard *held_to, uint64_t element, int member, const char *found) {
    static const uint64_t poison = UINT64_MAX / 0xff * NAN_POISON;
    const buffer *buf = held_to->expected;
    rungs_member one = member_at(buf, member);
    if (!rungs_type_is_float(one.type) || !held_to->job || (!buf->members && !has_tolerance(buf)))
        return false;
    double wanted = real_at(one, expected_at(buf, element)), got = real_at(one, found);
    if (isnan(got) && memcmp(found + one.offset, &poison, rungs_type_size(one.type)) == 0)
        return false;
    if (got == wanted || (isnan(got) && isnan(wanted)))
        return true;
    double allowed = error_allowed(held_to, element, member, got);
    return allowed == INFINITY || fabs(got - wanted) <= allowed;
}

int wrong_member(const standard *held_to, uint64_t element, const void *found) {
    const buffer *buf = held_to->expected;
    const char *wanted = expected_at(buf, element);
    for (int i = 0, count = member_count(buf); i < count; i++) {
        rungs_member one = member_at(buf, i);
        if (!is_close(held_to, element, i, found) &&
            memcmp(wanted + one.offset, (const char *)found + one.offset,
                   rungs_type_size(one.type)) != 0)
            return i;
    }
    return -1;
}

static uint64_t first_in_piece(const standard *held_to, const char *found, uint64_t first,
                               uint64_t count) {
    size_t size = element_bytes(held_to->expected);
    if (memcmp(expected_at(held_to->expected, first), found, count * size) == 0)
        return UINT64_MAX;
    for (uint64_t i = 0; i < count; i++)
        if (wrong_member(held_to, first + i, found + i * size) >= 0)
            return first + i;
    return UINT64_MAX;
}

uint64_t first_mismatch(const standard *held_to, const void *found, uint64_t first,
                        uint64_t count) {
    uint64_t earliest = UINT64_MAX;
#pragma omp parallel for reduction(min : earliest) if (count > 16 * PIECE)
    for (uint64_t start = 0; start < count; start += PIECE) {
        const char *piece = (const char *)found + start * element_bytes(held_to->expected);
        if (start + first < earliest)
            earliest = min_u64(earliest, first_in_piece(held_to, piece, first + start,
                                                        min_u64(PIECE, count - start)));
    }
    return earliest;
}
