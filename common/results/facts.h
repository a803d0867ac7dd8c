/* Reads machine.txt, whose lines are "key: value". */
#ifndef RUNGS_RESULTS_FACTS_H
#define RUNGS_RESULTS_FACTS_H

#include "support/text.h"

/* Adds the key and the value of each line. */
void read_facts(const text *lines, strings *keys, strings *values);
/* Empty if the key is absent. The caller frees it. */
char *value_of_key(const text *lines, const char *key);

#endif
