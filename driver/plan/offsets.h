/* How many elements past an aligned address each of a case's buffers starts, and its scratch. */
#ifndef RUNGS_PLAN_OFFSETS_H
#define RUNGS_PLAN_OFFSETS_H

#include "model/problem.h"

enum { SCRATCH_OFFSET = MAX_BUFFERS, LARGEST_OFFSET = 255 };

typedef struct offsets {
    uint8_t by[MAX_BUFFERS + 1]; /* 0 for a buffer that no rung sees */
} offsets;

bool is_aligned(const offsets *shifted);

/* One number for all, or names and numbers such as in:1+out:3+scratch:5, the rest being 0. */
bool parse_offsets(const char *typed, const bench_case *job, offsets *shifted, failure *why);
void describe_offsets(const offsets *shifted, const bench_case *job, text *out);

/* What a place in `by` is called, or null if it has no offset of its own. */
const char *offset_name(const bench_case *job, int place);

#endif
