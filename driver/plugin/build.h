/* Turns a plugin's sources into shared objects, in a temporary folder. */
#ifndef RUNGS_PLUGIN_BUILD_H
#define RUNGS_PLUGIN_BUILD_H

#include "support/failure.h"
#include "support/text.h"

enum { USUAL_BUILD_SECONDS = 300 };

typedef struct built_plugin {
    char *folder;
    strings sources;     /* or the ready library */
    strings libraries;   /* two for a RUNGS_GENERIC file; a ready one stands for itself */
    strings compilers;   /* each compiler that was used, with its flags */
    text messages;       /* the compiler's */
    bool setup_at_fault; /* the failure was not the file's: no compiler, or nowhere to build */
} built_plugin;

/* `path` is a source, a folder of them, or a shared library. `helpers` are more sources to link
 * with it, or null. The failure does not name the path. The caller frees `built` in any case. */
bool build_plugin(const char *path, const strings *helpers, double seconds, built_plugin *built,
                  failure *why);
/* Removes the folder; what has been loaded from it stays loaded. */
void built_plugin_free(built_plugin *built);

/* In what a built plugin prints, names the files beside one of its sources as the user does. */
void restore_paths_of_source(text *printed, const built_plugin *built, size_t index);

/* Whether it is a source that registers nothing, and so can only be part of a plugin. */
bool is_helper_source(const char *path);

/* Adds a line for each variable that chooses a compiler or its flags. */
void describe_compiler_settings(text *out);

/* Writes the public headers, and under core/ the helpers that the starters use. */
bool write_plugin_headers(const char *folder, failure *why);

#endif
