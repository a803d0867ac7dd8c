/* Prose for an 80-column terminal. */
#ifndef RUNGS_CLI_WRAP_H
#define RUNGS_CLI_WRAP_H

#include <stdio.h>

/* Prints `label` padded to `indent` columns, then the prose, wrapped and hanging at that indent. */
void print_wrapped(FILE *out, const char *label, int indent, const char *prose);

#endif
