/* Whole files and folders, with failures that name the path and the cause. */
#ifndef RUNGS_SUPPORT_FILES_H
#define RUNGS_SUPPORT_FILES_H

#include <stdio.h>

#include "support/failure.h"
#include "support/text.h"

/* Adds the file's bytes to `contents`. For small files: records, scripts, /proc. */
bool read_file(const char *path, text *contents, failure *why);

/* Writes beside the file, or beside the one that it links to, and renames, so a reader sees the old
 * file or the whole new one. The file keeps its permissions, and a read-only one is refused. On
 * failure errno has the cause. */
bool write_file(const char *path, const char *bytes, size_t length, failure *why);

/* The same for contents too large to gather. The writer need not look for errors on the stream. */
typedef bool file_writer(FILE *out, const void *contents, failure *why);
bool write_file_with(const char *path, file_writer *writer, const void *contents, failure *why);

/* Retries short writes. On failure errno has the cause. */
bool write_all(int descriptor, const void *bytes, size_t length);

/* Makes the folder and any missing parents. */
bool make_folder(const char *path, failure *why);

/* A new folder under $TMPDIR or /tmp, or null. The caller frees the name. */
char *make_temporary_folder(failure *why);
/* With everything in it; links are not followed. */
void remove_folder(const char *path);

bool path_exists(const char *path);

/* In either case. Each of the extensions is followed by a space: "png jpg ". */
bool has_extension(const char *path, const char *extensions);

#endif
