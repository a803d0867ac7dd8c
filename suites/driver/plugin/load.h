/* Puts other people's rungs on the ladder. */
#ifndef RUNGS_PLUGIN_LOAD_H
#define RUNGS_PLUGIN_LOAD_H

#include "support/failure.h"
#include "support/text.h"

/* Loads every file that a --plugin among the words names, each once. This runs before the words
 * are parsed, because a plugin's knobs become options. */
bool load_plugins_named(const strings *words, failure *why);

#endif
