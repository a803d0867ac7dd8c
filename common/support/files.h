/* Whole files and folders, with failures that name the path and the cause. */
#ifndef RUNGS_SUPPORT_FILES_H
#define RUNGS_SUPPORT_FILES_H

#include "support/failure.h"
#include "support/text.h"

/* Adds the file's bytes to `contents`. For small files: records, scripts, /proc. */
bool read_file(const char *path, text *contents, failure *why);

/* Writes beside the file, or beside the one that it links to, and renames, so a reader sees the old
 * file or the whole new one. On failure errno has the cause. */
bool write_file(const char *path, const char *bytes, size_t length, failure *why);

/* Retries short writes. On failure errno has the cause. */
bool write_all(int descriptor, const void *bytes, size_t length);

/* Makes the folder and any missing parents. */
bool make_folder(const char *path, failure *why);

/* A new folder under $TMPDIR or /tmp, or null. The caller frees the name. */
char *make_temporary_folder(failure *why);
/* With everything in it; links are not followed. */
void remove_folder(const char *path);

bool path_exists(const char *path);

#endif
