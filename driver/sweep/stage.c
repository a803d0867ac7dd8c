#include "driver/sweep/stage.h"

#include "core/portable.h"
#include "model/mismatch.h"

uint64_t stage_footprint(const bench_case *job) {
    uint64_t bytes = 0;
    for (int i = 0; i < buffer_count(job); i++)
        bytes += job->buffers[i].role == RUNGS_PRIVATE ? 0 : capacity_bytes(&job->buffers[i]);
    return bytes;
}

enum { FIRST_GUARD_BYTE = 0xc7 };
/* The case's buffers have the numbers below these. */
enum { SCRATCH_NUMBER = MAX_BUFFERS, CHECKSUM_NUMBER };

static bool place(const stage *self, placed *block, int number, uint64_t bytes, uint64_t shift) {
    /* Without guards, a memory checker must see the start too. */
    if (self->guard)
        shift += (uint64_t)number * self->device->stagger_bytes;
    char *allocation = self->device->allocate(bytes + shift + 2 * self->guard);
    *block = (placed){allocation, allocation ? allocation + self->guard + shift : NULL,
                      allocation ? bytes : 0, FIRST_GUARD_BYTE + number};
    return allocation != NULL;
}

static void release(const stage *self, placed *block) {
    if (block->allocation)
        self->device->release(block->allocation);
    *block = (placed){0};
}

/* A struct may be aligned to its whole size. */
static uint64_t step_bytes(const buffer *buf) {
    return buf->members ? element_bytes(buf) : rungs_type_size(buf->type);
}

bool stage_open(stage *self, const bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role != RUNGS_PRIVATE && !place(self, &self->buffers[i], i, capacity_bytes(buf),
                                                 self->shifted.by[i] * step_bytes(buf)))
            return false;
    }
    if (!place(self, &self->checksum, CHECKSUM_NUMBER, sizeof(uint32_t), 0))
        return false;
    stage_load(self, job);
    return true;
}

void stage_add_witnesses(stage *self, const bench_case *job) {
    enum { WORTH_A_WITNESS = 4 << 20, AMPLE_FACTOR = 8 };
    const backend *device = self->device;
    uint64_t footprint = stage_footprint(job);
    if (!device->same_bytes || footprint < WORTH_A_WITNESS ||
        device->free_bytes() < AMPLE_FACTOR * footprint)
        return;
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        /* An answer that may round is seldom the reference's very bits. */
        if (buf->role == RUNGS_PRIVATE || used_bytes(buf) < WORTH_A_WITNESS || has_tolerance(buf))
            continue;
        char *copy = device->allocate(used_bytes(buf));
        if (!copy)
            return;
        device->copy(copy, buf->role == RUNGS_INPUT ? self->buffers[i].start : buf->values,
                     used_bytes(buf));
        self->witnesses[i] = (witness){buf->values, copy, used_bytes(buf)};
    }
}

const void *witness_of(const stage *self, const void *original, uint64_t bytes) {
    for (const witness *one = self->witnesses; one < self->witnesses + MAX_BUFFERS; one++) {
        uint64_t into = (uintptr_t)original - (uintptr_t)one->original;
        if (one->copy && into < one->bytes && bytes <= one->bytes - into)
            return one->copy + into;
    }
    return NULL;
}

static void dismiss_witnesses(stage *self) {
    for (int i = 0; i < MAX_BUFFERS; i++) {
        if (self->witnesses[i].copy)
            self->device->release(self->witnesses[i].copy);
        self->witnesses[i] = (witness){0};
    }
}

bool stage_reserve_scratch(stage *self, const bench_case *job, uint64_t bytes) {
    /* Without guards, only an exact fit lets a memory checker see the end. */
    if (self->scratch.allocation &&
        (self->guard ? bytes <= self->scratch.bytes : bytes == self->scratch.bytes))
        return true;
    release(self, &self->scratch);
    if (self->device->same_bytes && bytes > stage_footprint(job) &&
        bytes > self->device->free_bytes() / 2)
        dismiss_witnesses(self);
    return place(self, &self->scratch, SCRATCH_NUMBER, bytes,
                 self->shifted.by[SCRATCH_OFFSET] * rungs_type_size(job->buffers[0].type));
}

bool stage_reserve_pinned(stage *self, const bench_case *job) {
    for (int i = 0; self->device->allocate_pinned && i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role == RUNGS_PRIVATE || self->pinned[i])
            continue;
        self->pinned[i] = self->device->allocate_pinned(max_u64(1, used_bytes(buf)));
        if (!self->pinned[i])
            return false;
        if (buf->role == RUNGS_INPUT)
            memcpy(self->pinned[i], buf->values, used_bytes(buf));
    }
    return true;
}

void stage_close(stage *self) {
    dismiss_witnesses(self);
    for (int i = 0; i < MAX_BUFFERS; i++) {
        release(self, &self->buffers[i]);
        if (self->pinned[i])
            self->device->release_pinned(self->pinned[i]);
        self->pinned[i] = NULL;
    }
    release(self, &self->scratch);
    release(self, &self->checksum);
}

void lay_guards(const stage *self, const placed *block, uint64_t bytes) {
    self->device->fill(block->start - self->guard, block->guard_byte, self->guard);
    self->device->fill(block->start + bytes, block->guard_byte, self->guard);
}

void stage_load(const stage *self, const bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        if (buf->role == RUNGS_INPUT)
            self->device->copy(self->buffers[i].start, buf->values, used_bytes(buf));
        if (buf->role != RUNGS_PRIVATE)
            lay_guards(self, &self->buffers[i], self->buffers[i].bytes);
    }
}
