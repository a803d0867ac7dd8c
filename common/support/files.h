/* Whole files and folders, with failures that name the path and the cause. */
#ifndef RUNGS_SUPPORT_FILES_H
#define RUNGS_SUPPORT_FILES_H

#include "support/failure.h"
#include "support/text.h"

/* Adds the file's bytes to `contents`. For small files: records, scripts, /proc. */
bool read_file(const char *path, text *contents, failure *why);

/* Writes beside the path and renames, so a reader sees the old file or the whole new one. */
bool write_file(const char *path, const char *bytes, size_t length, failure *why);

/* Retries short writes. On failure errno has the cause. */
bool write_all(int descriptor, const void *bytes, size_t length);

/* Makes the folder and any missing parents. */
bool make_folder(const char *path, failure *why);

bool path_exists(const char *path);

#endif
