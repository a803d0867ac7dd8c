/* Holds a rung's output against the reference. */
#ifndef RUNGS_MODEL_MISMATCH_H
#define RUNGS_MODEL_MISMATCH_H

#include "model/buffers.h"

/* Outputs that may differ from the reference start full of this, which is a NaN that no arithmetic
 * gives. */
enum { NAN_POISON = 0xff };

/* A buffer's right contents, and the rung to be held to them. */
typedef struct standard {
    const bench_case *job; /* null where only the very bits will do */
    const buffer *expected;
    unsigned rung_flags;
} standard;

bool has_tolerance(const buffer *output);

/* How far a member of an element may be from the reference; docs/method/checking.md explains. */
double error_allowed(const standard *held_to, uint64_t element, int member, double found);
double real_at(rungs_member member, const void *element);

/* `found` is element `element`. Returns its first wrong member, or -1. */
int wrong_member(const standard *held_to, uint64_t element, const void *found);

/* `found` holds the elements first..first+count. Returns the index of the first wrong one, or
 * UINT64_MAX. */
uint64_t first_mismatch(const standard *held_to, const void *found, uint64_t first, uint64_t count);

#endif
