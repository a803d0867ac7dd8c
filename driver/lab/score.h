/* Turns a student's marks into points, and into a row of the class's table. */
#ifndef RUNGS_LAB_SCORE_H
#define RUNGS_LAB_SCORE_H

#include "driver/lab/student.h"

/* A goal that is still unsure gets its points. */
double points_of(const group *part, const mark *found);

typedef struct score {
    double points, most;
    const mark *first_failed; /* or null */
    const group *failed_in;
} score;

score score_of(const lab *task, const student *self);

/* Adds whatever qualifies a group's points, such as a goal that noise left unsure. */
void add_caveats(text *out, const group *part, const mark *found);

strings class_columns(const lab *task);
void add_student_record(text *csv, const lab *task, const student *self);

#endif
