#include "driver/sweep/inspect.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/portable.h"

/* Room that an answer does not fill is left alone, so that its pages need never exist. */
enum { POISON_PAST_ANSWER = 1 << 16 };
enum { PIECE_BYTES = 1 << 18 };

static const unsigned char POISONS[] = {0xa5, 0x5a};

static int poison_for(const buffer *buf, unsigned turn) {
    return has_tolerance(buf) && rungs_type_is_float(buf->type) ? NAN_POISON : POISONS[turn % 2];
}

void poison_outputs(const stage *self, const bench_case *job, unsigned turn) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role == RUNGS_OUTPUT)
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

uint64_t find_mismatch(const stage *self, const void *memory, standard held_to) {
    size_t size = element_bytes(held_to.expected);
    uint64_t bytes = used_bytes(held_to.expected), elements = bytes / size;
    const void *right = witness_of(self, held_to.expected->values, bytes);
    if (right && self->device->same_bytes(memory, right, bytes))
        return UINT64_MAX;
    for (uint64_t first = 0; first < elements; first += VIEW_BYTES / size) {
        uint64_t count = min_u64(VIEW_BYTES / size, elements - first);
        const void *found = self->device->view((const char *)memory + first * size, count * size);
        uint64_t index = first_mismatch(&held_to, found, first, count);
        if (index != UINT64_MAX)
            return index;
    }
    return UINT64_MAX;
}

static bool holds_only(const unsigned char *found, uint64_t count, int byte) {
    bool only = found[0] == byte;
#pragma omp parallel for reduction(&& : only) if (count > 16 * PIECE_BYTES)
    for (uint64_t at = 1; at < count; at += PIECE_BYTES)
        only = only && memcmp(found + at - 1, found + at, min_u64(PIECE_BYTES, count - at)) == 0;
    return only;
}

uint64_t find_other_byte(const stage *self, const void *memory, uint64_t bytes, int byte) {
    const backend *device = self->device;
    if (bytes > PIECE_BYTES && device->same_bytes && holds_only(device->view(memory, 1), 1, byte) &&
        device->same_bytes(memory, (const char *)memory + 1, bytes - 1))
        return UINT64_MAX;
    for (uint64_t first = 0; first < bytes; first += VIEW_BYTES) {
        uint64_t count = min_u64(VIEW_BYTES, bytes - first), at = 0;
        const unsigned char *found = device->view((const char *)memory + first, count);
        if (holds_only(found, count, byte))
            continue;
        while (found[at] == byte)
            at++;
        return first + at;
    }
    return UINT64_MAX;
}

static bool is_poison(const buffer *buf, rungs_member member, const unsigned char *element) {
    const unsigned char *value = element + member.offset;
    size_t size = rungs_type_size(member.type);
    return size >= 4 && memcmp(value, value + 1, size - 1) == 0 &&
           (*value == poison_for(buf, 0) || *value == poison_for(buf, 1));
}

static void describe_mismatch(const stage *self, const standard *held_to, const char *memory,
                              uint64_t index, failure *fault) {
    const bench_case *job = held_to->job;
    const buffer *buf = held_to->expected;
    size_t size = element_bytes(buf);
    const void *expected = (const char *)buf->values + index * size;
    const void *found = self->device->view(memory + index * size, size);
    int wrong = wrong_member(held_to, index, found);
    rungs_member member = member_at(buf, wrong < 0 ? 0 : wrong);
    double allowed = wrong >= 0 && rungs_type_is_float(member.type)
                         ? error_allowed(held_to, index, wrong, 0)
                         : 0;

    text line = {0};
    text_addf(&line, "%s[%" PRIu64 "]: expected ", buf->name, index);
    describe_element(&line, buf, expected, ", ");
    if (allowed > 0)
        text_addf(&line, " +-%.3g", allowed);
    text_add(&line, ", found ");
    describe_element(&line, buf, found, ", ");
    const char *cause =
        job->problem->diagnose ? job->problem->diagnose(job, expected, found) : NULL;
    if (is_poison(buf, member, found))
        cause = "never written";
    describe_failure(fault, cause ? "%s (%s)" : "%s", line.chars, cause);
    text_free(&line);
}

static const char *excuse_for(const stage *self, const bench_case *job, int output) {
    const buffer *buf = &job->buffers[output];
    void *found = job->problem->excuse ? malloc(used_bytes(buf)) : NULL;
    failure unused;
    if (found)
        self->device->copy(found, self->buffers[output].start, used_bytes(buf));
    const char *excuse =
        found && self->device->finish(&unused) ? job->problem->excuse(job, buf, found) : NULL;
    free(found);
    return excuse;
}

bool outputs_are_right(const stage *self, const bench_case *job, unsigned rung_flags,
                       const char **excuse, failure *fault) {
    for (int i = 0; i < buffer_count(job); i++) {
        if (job->buffers[i].role != RUNGS_OUTPUT)
            continue;
        standard held_to = {job, &job->buffers[i], rung_flags};
        uint64_t index = find_mismatch(self, self->buffers[i].start, held_to);
        if (index == UINT64_MAX || (excuse && (*excuse = excuse_for(self, job, i))))
            continue;
        describe_mismatch(self, &held_to, self->buffers[i].start, index, fault);
        return false;
    }
    return true;
}

bool outputs_are_untouched(const stage *self, const bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        const char *start = self->buffers[i].start;
        if (buf->role == RUNGS_OUTPUT &&
            find_other_byte(self, start, used_bytes(buf), poison_for(buf, 0)) != UINT64_MAX &&
            find_other_byte(self, start, used_bytes(buf), poison_for(buf, 1)) != UINT64_MAX)
            return false;
    }
    return true;
}

bool inputs_are_unchanged(const stage *self, const bench_case *job, failure *fault) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role != RUNGS_INPUT)
            continue;
        uint64_t index = find_mismatch(self, self->buffers[i].start, (standard){.expected = buf});
        if (index != UINT64_MAX)
            return fail(fault, "changed its input at %s[%" PRIu64 "]", buf->name, index);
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
        if (job->buffers[i].role != RUNGS_PRIVATE &&
            !guard_is_whole(self, job->buffers[i].name, &self->buffers[i], self->buffers[i].bytes,
                            fault))
            return false;
    return guard_is_whole(self, "its scratch", &self->scratch, scratch_bytes, fault);
}
