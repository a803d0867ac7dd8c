/* Who is in a class, and where their files are. */
#ifndef RUNGS_LAB_ROSTER_H
#define RUNGS_LAB_ROSTER_H

#include "driver/lab/lab.h"

typedef struct roster {
    strings paths, names; /* of each student */
    const strings *files; /* not null if the one student's files were named */
} roster;

/* The operands are a class's folder, or one student's files. With `student`, they are that
 * student's folder or files. */
bool read_roster(const lab *task, const strings *operands, const char *student, roster *made,
                 failure *why);
void roster_free(roster *self);

/* Adds the path of each file that the lab asks for, in its order, and then those of the headers
 * beside them. In a folder, a file is taken from the least depth at which its name is found. */
bool find_files(const lab *task, const roster *class, const char *path, strings *found,
                failure *why);

bool is_header(const char *path);

#endif
