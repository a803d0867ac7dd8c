/* The processor's name. */
#ifndef RUNGS_CPU_MODEL_NAME_H
#define RUNGS_CPU_MODEL_NAME_H

#include "support/text.h"

/* From the text of /proc/cpuinfo. On aarch64, that has only numbers for the maker and the core. */
void add_model_name(text *out, const char *cpuinfo);

#endif
