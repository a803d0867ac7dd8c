/* Users' files in a build's folder. nvcc hands a file's name to a shell, and no compiler takes one
 * that starts with - or @. So a compiler gets a copy with a plain name, which says where it came
 * from, and finds the headers beside the file through a link to its folder. */
#ifndef RUNGS_COMPILE_STAGING_H
#define RUNGS_COMPILE_STAGING_H

#include "support/failure.h"
#include "support/text.h"

/* Writes `copy`, and the link `copy`.beside. */
bool stage_file(const char *path, const char *copy, failure *why);

/* Adds the compiler's option that finds the headers beside the original. */
void add_neighbours(strings *words, const char *copy);

/* In a compiler's messages, names files as the user knows them, and the program's own headers
 * without the folder, which will be gone. */
void restore_paths(text *messages, const char *folder, const char *path, const char *copy);

#endif
