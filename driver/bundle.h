/* Files of the source tree that travel inside the program: the plugin headers, the starters, the
 * rungs' sources and the recorded demos. */
#ifndef RUNGS_DRIVER_BUNDLE_H
#define RUNGS_DRIVER_BUNDLE_H

#include "support/failure.h"

typedef struct bundled_file {
    const char *path; /* from the repository's root */
    const char *contents;
} bundled_file;

/* Sorted by path; ends with {0}. */
extern const bundled_file BUNDLE[];

/* Null if there is no such file. */
const char *bundled(const char *path);

/* Writes the files whose paths match the glob into the folder, each under what follows `after` in
 * its path. */
bool unpack_bundled(const char *glob, const char *after, const char *folder, failure *why);

#endif
