/* The one loader of users' files, for every problem. */
#ifndef RUNGS_DATASETS_LOAD_H
#define RUNGS_DATASETS_LOAD_H

#include <stdio.h>

#include "datasets/request.h"

/* A failure names the file and the cause. A warning goes to standard error, once for each path.
 * The caller frees file->data. Starts no threads. */
bool load_file(const load_request *request, loaded_file *file, failure *why);

/* What `rungs list --data FILE` shows. */
void print_file_summary(FILE *out, const char *path, const loaded_file *file);

#endif
