/* Puts other people's problems and rungs among the built-in ones. */
#ifndef RUNGS_PLUGIN_LOAD_H
#define RUNGS_PLUGIN_LOAD_H

#include "driver/plugin/build.h"
#include "driver/process/confine.h"

/* Builds and loads every file that a --plugin among the words names, each once. This runs before
 * the words are parsed, because a plugin's knobs become options. */
bool load_plugins_named(const strings *words, failure *why);

/* Loads a plugin in a process that is then thrown away, to see whether its static constructors
 * crash, exit or hang. Unless they returned, `why` says what happened. */
confined rehearse_loading(const built_plugin *built, double seconds, failure *why);
bool load_built_plugin(const built_plugin *built, failure *why);

/* The problems that the loaded plugins have rungs for. */
const strings *plugin_problems(void);
/* Their rungs' names as a LIST for --rung, or null if none is loaded. */
const char *plugin_rungs(void);
/* Adds the bytes of every file that --plugin named, and how they were built. */
void add_plugin_contents(text *out);
/* Adds a line for machine.txt with their compilers and flags, if any was compiled. */
void describe_plugin_builds(text *out);

#endif
