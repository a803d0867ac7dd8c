/* What is made of a whole class, whether it was marked at once or in shards. */
#ifndef RUNGS_LAB_PUBLISH_H
#define RUNGS_LAB_PUBLISH_H

#include "support/failure.h"
#include "support/text.h"

#define STUDENTS_FOLDER "students"

/* From the folder's table of marks. The marks stand without the charts, so this only complains. */
void draw_leaderboards(const char *folder);

/* For merge: brings the students' pages from the parts, if they are a lab's, and draws the class.
 */
bool gather_class(const strings *parts, const char *folder, failure *why);

#endif
