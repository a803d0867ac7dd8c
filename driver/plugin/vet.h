/* Whether what a plugin has registered can stand beside the rest. */
#ifndef RUNGS_PLUGIN_VET_H
#define RUNGS_PLUGIN_VET_H

#include "model/ladder.h"

/* The characters that a rung's name may have after its side. */
#define RUNG_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.+"

bool problem_fits_in(const problem *task, failure *why);
/* The first `known` registered rungs were there before the plugin. */
bool rung_fits_in(const rungs_rung *rung, size_t known, failure *why);

#endif
