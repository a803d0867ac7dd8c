/* Reads and writes machine.txt, whose lines are "key: value". */
#ifndef RUNGS_RESULTS_FACTS_H
#define RUNGS_RESULTS_FACTS_H

#include "support/text.h"

/* Adds the key and the value of each line. */
void read_facts(const text *lines, strings *keys, strings *values);
/* Empty if the key is absent. The caller frees it. */
char *value_of_key(const text *lines, const char *key);

/* Adds a line, unless the value is null or empty. A line break in it cannot start another. */
void add_fact(text *lines, const char *key, const char *value);
/* Adds the fact `command`: rungs, the command's name, and its words as a shell would take them. */
void add_command_fact(text *lines, const char *name, const strings *words);

#endif
