#include "driver/sweep/inspect.h"

#include <inttypes.h>

#include "core/portable.h"
#include "model/mismatch.h"
#include "model/workload.h"

/* Room that an answer does not fill is left alone, so that its pages need never exist. */
enum { POISON_PAST_ANSWER = 1 << 16, NAN_BYTE = 0xff };

static const unsigned char POISONS[] = {0xa5, 0x5a};

static int poison_for(const buffer *buf, unsigned turn) {
    return buf->magnitudes ? NAN_BYTE : POISONS[turn % 2];
}

void poison_outputs(const stage *self, const bench_case *job, unsigned turn) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role == BUFFER_OUTPUT)
            self->device->fill(
                self->buffers[i].start, poison_for(buf, turn),
                min_u64(self->buffers[i].bytes, used_bytes(buf) + POISON_PAST_ANSWER));
    }
    self->device->fill(self->checksum.start, 0, self->checksum.bytes);
}

void poison_scratch(const stage *self, uint64_t bytes, unsigned turn) {
    static const unsigned char junk[] = {0xa5, 0x01, 0xff};
    self->device->fill(self->scratch.start, junk[turn % sizeof junk], bytes);
    lay_guards(self, &self->scratch, bytes);
}

uint64_t find_mismatch(const stage *self, const void *memory, const buffer *expected,
                       bool narrow_carry) {
    size_t size = rungs_type_size(expected->type);
    for (uint64_t first = 0; first < expected->count; first += VIEW_BYTES / size) {
        uint64_t count = min_u64(VIEW_BYTES / size, expected->count - first);
        const void *found = self->device->view((const char *)memory + first * size, count * size);
        uint64_t index = first_mismatch(expected, found, first, count, narrow_carry);
        if (index != UINT64_MAX)
            return index;
    }
    return UINT64_MAX;
}

uint64_t find_other_byte(const stage *self, const void *memory, uint64_t bytes, int byte) {
    for (uint64_t first = 0; first < bytes; first += VIEW_BYTES) {
        uint64_t count = min_u64(VIEW_BYTES, bytes - first), at = 0;
        const unsigned char *found = self->device->view((const char *)memory + first, count);
        if (found[0] == byte && memcmp(found, found + 1, count - 1) == 0)
            continue;
        while (found[at] == byte)
            at++;
        return first + at;
    }
    return UINT64_MAX;
}

static void add_element(text *out, const buffer *buf, const void *element) {
    if (buf->fields > 1)
        text_addf(out, "(%s, %s)", format_value(buf->type, element, 0).chars,
                  format_value(buf->type, element, 1).chars);
    else
        text_add(out, format_value(buf->type, element, 0).chars);
}

static bool is_poison(const buffer *buf, const unsigned char *value) {
    size_t size = rungs_type_size(buf->type);
    bool uniform = size >= 4 && memcmp(value, value + 1, size - 1) == 0;
    return uniform &&
           (buf->magnitudes ? *value == NAN_BYTE : *value == POISONS[0] || *value == POISONS[1]);
}

static void describe_mismatch(const stage *self, const bench_case *job, int which, uint64_t value,
                              bool narrow_carry, failure *fault) {
    const buffer *buf = &job->buffers[which];
    size_t size = element_bytes(buf);
    uint64_t index = value * rungs_type_size(buf->type) / size;
    const void *expected = (const char *)buf->values + index * size;
    const void *found = self->device->view(self->buffers[which].start + index * size, size);

    text line = {0};
    text_addf(&line, "%s[%" PRIu64 "]: expected ", buf->name, index);
    add_element(&line, buf, expected);
    if (buf->magnitudes && error_bound(buf, value, narrow_carry) > 0)
        text_addf(&line, " +-%.3g", error_bound(buf, value, narrow_carry));
    text_add(&line, ", found ");
    add_element(&line, buf, found);
    const char *cause =
        job->problem->diagnose ? job->problem->diagnose(job, expected, found) : NULL;
    if (is_poison(buf, (const unsigned char *)found + value * rungs_type_size(buf->type) % size))
        cause = "never written";
    describe_failure(fault, cause ? "%s (%s)" : "%s", line.chars, cause);
    text_free(&line);
}

bool outputs_are_right(const stage *self, const bench_case *job, bool narrow_carry,
                       failure *fault) {
    for (int i = 0; i < buffer_count(job); i++) {
        if (job->buffers[i].role != BUFFER_OUTPUT)
            continue;
        uint64_t value =
            find_mismatch(self, self->buffers[i].start, &job->buffers[i], narrow_carry);
        if (value != UINT64_MAX) {
            describe_mismatch(self, job, i, value, narrow_carry, fault);
            return false;
        }
    }
    return true;
}

bool outputs_are_untouched(const stage *self, const bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        const char *start = self->buffers[i].start;
        if (buf->role == BUFFER_OUTPUT &&
            find_other_byte(self, start, used_bytes(buf), poison_for(buf, 0)) != UINT64_MAX &&
            find_other_byte(self, start, used_bytes(buf), poison_for(buf, 1)) != UINT64_MAX)
            return false;
    }
    return true;
}

bool inputs_are_unchanged(const stage *self, const bench_case *job, failure *fault) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role != BUFFER_INPUT)
            continue;
        uint64_t value = find_mismatch(self, self->buffers[i].start, buf, false);
        if (value != UINT64_MAX)
            return fail(fault, "changed its input at %s[%" PRIu64 "]", buf->name,
                        value * rungs_type_size(buf->type) / element_bytes(buf));
    }
    return true;
}

static bool guard_is_whole(const stage *self, const char *name, const placed *block, uint64_t bytes,
                           failure *fault) {
    uint64_t at = find_other_byte(self, block->start - self->guard, self->guard, block->guard_byte);
    if (at != UINT64_MAX)
        return fail(fault, "wrote before the start of %s, at byte -%" PRIu64, name,
                    self->guard - at);
    at = find_other_byte(self, block->start + bytes, self->guard, block->guard_byte);
    return at == UINT64_MAX ||
           fail(fault, "wrote past the end of %s, at byte %" PRIu64 " of %" PRIu64, name,
                bytes + at, bytes);
}

bool guards_are_whole(const stage *self, const bench_case *job, uint64_t scratch_bytes,
                      failure *fault) {
    for (int i = 0; i < buffer_count(job); i++)
        if (job->buffers[i].role != BUFFER_PRIVATE &&
            !guard_is_whole(self, job->buffers[i].name, &self->buffers[i], self->buffers[i].bytes,
                            fault))
            return false;
    return guard_is_whole(self, "its scratch", &self->scratch, scratch_bytes, fault);
}
