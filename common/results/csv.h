/* RFC 4180 tables whose text stays text in a spreadsheet. */
#ifndef RUNGS_RESULTS_CSV_H
#define RUNGS_RESULTS_CSV_H

#include "support/text.h"

/* Adds one record and its line end. A cell that a spreadsheet would take for a formula gets a
 * leading apostrophe, which csv_read_record removes. */
void csv_add_record(text *out, const strings *cells);

/* Adds the cells of the record at *cursor, and moves past it. Returns false if the text ended
 * before the record's line did; the cells read so far are still added. */
bool csv_read_record(const char **cursor, char separator, strings *cells);

#endif
