/* A case's buffers in one side's memory, with guard bytes around each. */
#ifndef RUNGS_SWEEP_STAGE_H
#define RUNGS_SWEEP_STAGE_H

#include "driver/plan/offsets.h"
#include "model/backend.h"
#include "model/buffers.h"

enum { GUARD_BYTES = 1024 };

typedef struct placed {
    char *allocation, *start;
    uint64_t bytes;
    int guard_byte; /* its own, so that a stray copy from another block's guard shows */
} placed;

/* A buffer's right contents in the side's memory, where it can be compared without a transfer. */
typedef struct witness {
    const char *original; /* on the host */
    char *copy;
    uint64_t bytes;
} witness;

typedef struct stage {
    const backend *device;
    uint64_t guard; /* bytes on each side of a buffer */
    offsets shifted;
    placed buffers[MAX_BUFFERS];
    placed scratch, checksum;
    witness witnesses[MAX_BUFFERS];
    void *pinned[MAX_BUFFERS]; /* the host's ends of end-to-end transfers */
} stage;

/* The bytes that stage_open takes. */
uint64_t stage_footprint(const bench_case *job);

/* These three return false if memory runs out. Call stage_close in any case. */
bool stage_open(stage *self, const bench_case *job);
bool stage_reserve_scratch(stage *self, const bench_case *job, uint64_t bytes);
bool stage_reserve_pinned(stage *self, const bench_case *job);
void stage_close(stage *self);

/* Only worth it for large buffers that are judged more than once, and only if memory is ample. */
void stage_add_witnesses(stage *self, const bench_case *job);
/* The side's copy of those bytes of the host's, or null. */
const void *witness_of(const stage *self, const void *original, uint64_t bytes);

/* Copies the inputs in and lays the guards, also after a faulty rung has been at them. */
void stage_load(const stage *self, const bench_case *job);
void lay_guards(const stage *self, const placed *block, uint64_t bytes);

#endif
