/* Writes a results folder so that nothing already saved can be lost. */
#ifndef RUNGS_RESULTS_RECORD_H
#define RUNGS_RESULTS_RECORD_H

#include <stdio.h>

#include "support/failure.h"
#include "support/text.h"

enum { RECORD_FORMAT = 1 };

/* results.csv, locked against other runs while it is open. */
typedef struct record {
    const char *folder;
    FILE *file;
    size_t length;
} record;

/* The folder must be new or empty, unless `resuming` and it holds a results.csv. */
bool record_open(record *saved, const char *folder, bool resuming, failure *why);
/* All of the rows reach the disk, or none. */
bool record_append(record *saved, const text *rows, failure *why);
bool record_truncate(record *saved, size_t length, failure *why);
void record_close(record *saved);

bool read_in_folder(const char *folder, const char *name, text *contents, failure *why);
bool write_in_folder(const char *folder, const char *name, const text *contents, failure *why);

#endif
