/* RFC 4180 tables whose text stays text in a spreadsheet. */
#ifndef RUNGS_RESULTS_CSV_H
#define RUNGS_RESULTS_CSV_H

#include "support/text.h"

/* Adds one record and its line end. A cell that a spreadsheet would take for a formula gets a
 * leading apostrophe, which csv_read_record removes. */
void csv_add_record(text *out, const strings *cells);

typedef struct csv_record {
    bool ended;              /* else the text ended before the record's line did */
    const char *stray_quote; /* the first cell with a quote that does not enclose it, or null */
} csv_record;

/* Adds the cells of the record at *at, and moves past it. A quote that is never closed ends its
 * record with its line. */
csv_record csv_next_record(const char **at, char separator, strings *cells);

/* The same, returning only whether the record's line ended. */
bool csv_read_record(const char **at, char separator, strings *cells);

#endif
