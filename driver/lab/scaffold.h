/* Writes a lab to start from, and the copy of a lab that students may see. */
#ifndef RUNGS_LAB_SCAFFOLD_H
#define RUNGS_LAB_SCAFFOLD_H

#include "model/problem.h"
#include "support/text.h"

/* `file` is what students hand in. For a user's own problem, the starter also declares it. */
bool write_lab(const problem *task, const char *folder, const char *file, const text *starter,
               bool own_problem, failure *why);

/* Copies starter/, and those of the lab's own files that its public part needs. */
bool write_handout(const char *lab_folder, const char *folder, failure *why);

#endif
