/* Everything that a command will run, worked out before anything runs. */
#ifndef RUNGS_PLAN_PLAN_H
#define RUNGS_PLAN_PLAN_H

#include "driver/cli/command.h"
#include "driver/plan/offsets.h"
#include "model/ladder.h"

/* A rung at one setting of its knobs, in one cache state and scope. */
typedef struct contender {
    const rungs_rung *rung;
    int knobs[RUNGS_MAX_KNOBS];
    bool cold, end_to_end;
    bool guest; /* from a plugin, on a ladder that is not its own */
    /* Neighbours that differ only in these knobs (a bit each) race for one row of results. */
    unsigned raced_knobs;
    size_t ladder_place;
    char *skip; /* why it will not run, or null */
} contender;

/* How a case is made harder. */
typedef struct trial {
    offsets shifted;
    uint64_t rounds;
    bool in_place, same_bits;
} trial;

typedef struct planned_case {
    bench_case job;
    trial trial;
    contender *contenders; /* in the order of their rows */
    size_t count;
    contender stand_in; /* for a problem with no reference; else its rung is null */
} planned_case;

/* A plan keeps every case in memory. */
enum { MOST_CASES = 200000 };

typedef struct planned_file {
    load_request request;
    loaded_file file;
} planned_file;

typedef struct plan {
    planned_case *cases;
    size_t count;
    strings datasets; /* the cases point into these */
    planned_file **files;
    size_t file_count;
    bool lacks_gpu_rungs; /* the choice of rungs would have had some, in a build with CUDA */
} plan;

typedef struct plan_request {
    const arguments *given; /* its operands are the problems; none means all */
    preset_kind preset;
    const char *usual_rungs; /* when the user names none; null for all */
    bool every_knob_value;   /* rather than the usual one */
    bool for_any_machine;    /* compile GPU variants though this one has no card */
} plan_request;

/* The caller frees the plan, whatever is returned. */
bool plan_make(const plan_request *request, plan *made, failure *why);
void plan_free(plan *made);

bool plan_uses_side(const plan *made, side which);
void plan_skip_side(plan *made, side which, const char *reason);

/* Changes if any case, contender, plugin or file does. */
uint64_t plan_fingerprint(const plan *made);

/* The index just past the contenders that share a row with `first`. */
size_t row_end(const planned_case *planned, size_t first);

/* The call that a contender gets, before it has buffers, scratch or a stream. */
rungs_call call_for(const bench_case *job, const contender *entry);

/* Such as "block=256 items=8"; adds nothing for a rung without knobs. */
void describe_knobs(const contender *entry, text *out);
/* describe_case, and then whatever makes it a harder trial. */
void describe_planned_case(const planned_case *planned, text *out);

#endif
