/* The rungs that `rungs explain` can follow. A problem's lessons stand beside its declaration and
 * apart from its rungs, so that a build without CUDA has them all. */
#ifndef RUNGS_LESSONS_LESSON_H
#define RUNGS_LESSONS_LESSON_H

#include <stdio.h>

#include "lessons/trace.h"
#include "support/failure.h"

/* What the user asked for. */
typedef struct exercise {
    const strings *option_names, *option_values;
    int64_t values[MOST_VALUES];
    int count;
    int64_t least; /* of the values that are allowed */
    bool exclusive;
    int banks;
    char manner[32]; /* for the title, such as ", exclusive" */
} exercise;

/* Continues a trace with the scan of a row, and returns the row that holds it. */
typedef cell_row *scan_tracer(trace *run, const exercise *asked, cell_row *in);

typedef struct lesson lesson;
typedef bool lesson_player(trace *run, const exercise *asked, const lesson *self, failure *why);

struct lesson {
    const char *rung;
    const char *options; /* those that it reads, beyond the ones that all do */
    lesson_player *play;
    scan_tracer *scan; /* the scan that it is, or that it uses */
};

typedef struct lesson_option {
    const char *name, *value, *help; /* `value` is null for a flag */
} lesson_option;

/* One problem's lessons. Both lists end with {0}. */
typedef struct course {
    const char *problem;
    const char *example; /* --values */
    int64_t least;
    uint64_t most;
    lesson lessons[12]; /* the first is the default */
    lesson_option options[6];
    /* Optional: reads the options that bear on the values. */
    bool (*prepare)(trace *run, exercise *asked, failure *why);
} course;

void course_register(const course *entry);
/* Null if the problem has none. */
const course *course_for(const char *problem);

#define REGISTER_COURSE(entry)                                                                     \
    __attribute__((constructor)) static void register_##entry(void) {                              \
        course_register(&(entry));                                                                 \
    }

/* Null if it was not given. */
const char *option_text(const exercise *asked, const char *name);
/* Reads a LIST of at most MOST_VALUES whole numbers, in decimal or 0x hexadecimal. With `most` at
 * UINT64_MAX, those past INT64_MAX wrap. */
bool read_numbers(const char *option_name, const char *list, int64_t least, uint64_t most,
                  int64_t *values, int *count, failure *why);
/* Reads an option that is a whole number, if it was given. */
bool read_setting(const exercise *asked, const char *name, int least, int most, int *value,
                  failure *why);

#endif
