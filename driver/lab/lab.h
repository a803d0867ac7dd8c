/* An assignment, as its folder's lab.txt describes it; see docs/teaching/courses.md. */
#ifndef RUNGS_LAB_LAB_H
#define RUNGS_LAB_LAB_H

#include "driver/grade/target.h"
#include "results/cells.h"

#define LAB_FILE "lab.txt"

typedef struct group {
    char *name, *problem;
    char *rung; /* which of the submission's, or null if it has only one */
    bool hidden, timed;
    double points; /* for being right */
    arguments *lines;
    size_t line_count;
    strings goals_typed;
    figures goal_points;
    size_t line_number;

    /* From plan_lab. */
    const char *side; /* "cpu/" or "gpu/" */
    plan cases;       /* of its last line */
    target *goals;
    text rivals, ladder;
} group;

typedef struct lab {
    const char *folder;
    strings files; /* that a student hands in */
    char *adapter, *ladder;
    group *groups;
    size_t count;
    text public_part; /* lab.txt without the hidden groups */
    uint64_t fingerprint;
} lab;

/* Also loads the lab's plugins. The caller frees the lab, whatever is returned. */
bool read_lab(const char *folder, bool with_hidden, lab *made, failure *why);
/* Finds any mistake in the cases and the goals, before a student can be blamed for it. */
bool plan_lab(lab *self, failure *why);
void lab_free(lab *self);

/* Reads one line of a group's options. */
bool add_case_line(const lab *self, group *to, const strings *words, failure *why);

double most_points_of(const group *part);

#endif
