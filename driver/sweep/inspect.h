/* Poisons a stage before a call, and afterwards finds what the rung got wrong. Each check returns
 * false with the first fault that it finds. */
#ifndef RUNGS_SWEEP_INSPECT_H
#define RUNGS_SWEEP_INSPECT_H

#include "driver/sweep/stage.h"
#include "model/mismatch.h"

/* A value that happens to equal the poison on one `turn` differs from it on the next. */
void poison_outputs(const stage *self, const bench_case *job, unsigned turn);
void poison_scratch(const stage *self, uint64_t bytes, unsigned turn);

/* `rung_flags` may widen a float's bound. Where `excuse` is not null, the problem may allow a
 * difference, and its reason is left there. */
bool outputs_are_right(const stage *self, const bench_case *job, unsigned rung_flags,
                       const char **excuse, failure *fault);
bool inputs_are_unchanged(const stage *self, const bench_case *job, failure *fault);
bool guards_are_whole(const stage *self, const bench_case *job, uint64_t scratch_bytes,
                      failure *fault);

/* Whether the outputs still hold nothing but poison. */
bool outputs_are_untouched(const stage *self, const bench_case *job);

/* The first element in the side's memory that falls short of the standard, or UINT64_MAX. */
uint64_t find_mismatch(const stage *self, const void *memory, standard held_to);
/* The first byte that is not `byte`, or UINT64_MAX. */
uint64_t find_other_byte(const stage *self, const void *memory, uint64_t bytes, int byte);

#endif
