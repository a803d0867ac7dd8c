/* One student's work: built, put through each group, and kept until the class has been timed. */
#ifndef RUNGS_LAB_STUDENT_H
#define RUNGS_LAB_STUDENT_H

#include "driver/grade/examine.h"
#include "driver/lab/roster.h"

typedef struct student {
    const char *path, *name;
    char *kept_in; /* a folder with its libraries and marks, from which a killed run goes on */
    built_plugin built;
    mark *marks;   /* one for each group, in shared memory */
    strings words; /* for each group, what the compiler or the program said if it failed */
} student;

typedef struct limits {
    double call_seconds, time_limit, resample_seconds;
} limits;

heat heat_of(const group *part, limits allowed);

/* False if grading cannot go on, through no fault of the student's. */
bool check_student(const lab *task, const roster *class, limits allowed, student *self,
                   failure *why);

/* Times everyone who was right in a timed group's case. */
void time_class(const lab *task, size_t group_index, limits allowed, student *students,
                size_t count);

#endif
