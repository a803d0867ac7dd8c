/* What a student is told: as plain text, as a page, and as Gradescope's results.json. */
#ifndef RUNGS_LAB_FEEDBACK_H
#define RUNGS_LAB_FEEDBACK_H

#include "driver/lab/score.h"

/* Adds printable lines about one group. */
void add_feedback(text *out, const lab *task, const student *self, size_t group_index);
/* Such as "edges: 0 of 20 points, wrong". */
void add_heading(text *out, const group *part, const mark *found);

/* Writes feedback.html and results.json. */
bool save_feedback(const char *folder, const lab *task, const student *self, failure *why);

#endif
