/* Turns a .c or .cu file into shared objects, in a temporary folder. */
#ifndef RUNGS_PLUGIN_BUILD_H
#define RUNGS_PLUGIN_BUILD_H

#include "support/failure.h"
#include "support/text.h"

enum { USUAL_BUILD_SECONDS = 300 };

typedef struct built_plugin {
    char *folder;
    strings libraries;   /* two for a RUNGS_GENERIC file; a ready one stands for itself */
    text messages;       /* the compiler's */
    bool setup_at_fault; /* the failure was not the file's: no compiler, or nowhere to build */
} built_plugin;

/* The failure does not name the file. The caller frees `built`, whatever is returned. */
bool build_plugin(const char *path, double seconds, built_plugin *built, failure *why);
/* Removes the folder; what has been loaded from it stays loaded. */
void built_plugin_free(built_plugin *built);

/* Writes rungs_plugin.h, rungs.h, and the BDI helpers that the starters use, under core/. */
bool write_plugin_headers(const char *folder, failure *why);

#endif
