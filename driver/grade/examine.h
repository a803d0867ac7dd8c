/* Builds, checks and times one submission, in processes of its own. */
#ifndef RUNGS_GRADE_EXAMINE_H
#define RUNGS_GRADE_EXAMINE_H

#include "driver/grade/race.h"
#include "driver/plugin/build.h"
#include "driver/process/confine.h"

/* What a submission must pass: a problem's whole contract, or one group of a lab. */
typedef struct exam {
    const char *problem;
    const char *rung, *side; /* its name, and the start of its name; null for any */
    /* The cases: each line of options, laid over the preset. */
    const arguments *lines;
    size_t line_count;
    preset_kind preset;
    const heat *timed; /* checked on changing data; may be null */
    /* For the whole contract: the cases whose variants it must take. It is then tried at every
     * knob value, and timed at once. Null for a lab, whose class is timed together later. */
    const plan *set;
    bool has_run; /* an earlier exam has shown that it loads, and that its side is there */
    double call_seconds, time_limit;
} exam;

/* False if grading cannot go on, through no fault of the submission's. */
bool examine(const exam *paper, const char *path, mark *found, failure *why);

/* Its steps. What the submission prints is added to `printed`, if that is not null. */
void examine_built(const exam *paper, const built_plugin *built, mark *found, text *printed);
/* The reason is the compiler's first error, if it named one. */
void record_build_failure(mark *found, const built_plugin *built, const failure *why);
/* Records nothing if the process returned. */
void record_ending(mark *found, confined run, double time_limit);

#endif
