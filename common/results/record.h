/* Writes a results folder so that nothing already saved can be lost. */
#ifndef RUNGS_RESULTS_RECORD_H
#define RUNGS_RESULTS_RECORD_H

#include <stdio.h>

#include "support/failure.h"
#include "support/text.h"

enum { RECORD_FORMAT = 1 };

/* The table that a command saves in its folder. */
typedef struct table_kind {
    const char *command, *file;
} table_kind;

extern const table_kind RESULTS_TABLE, CHECKS_TABLE, GRADES_TABLE;

/* Null for a command that saves none. */
const table_kind *table_of_command(const char *name);

/* The folder's table, locked against other runs while it is open. */
typedef struct record {
    const char *folder;
    const table_kind *kind;
    FILE *file;
    size_t length;
} record;

/* The folder must be new or empty, unless `resuming` and it holds such a table. */
bool record_open(record *saved, const char *folder, const table_kind *kind, bool resuming,
                 failure *why);
/* All of the rows reach the disk, or none. */
bool record_append(record *saved, const text *rows, failure *why);
bool record_truncate(record *saved, size_t length, failure *why);
void record_close(record *saved);

/* True of one that does not exist. */
bool folder_is_empty(const char *folder);
/* A name for a new results folder: rungs-results/DATE-TIME. The caller frees it. */
char *dated_folder(void);

bool read_in_folder(const char *folder, const char *name, text *contents, failure *why);
bool write_in_folder(const char *folder, const char *name, const text *contents, failure *why);

#endif
