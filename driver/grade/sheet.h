/* The marks, as a table on standard output and as CSV. */
#ifndef RUNGS_GRADE_SHEET_H
#define RUNGS_GRADE_SHEET_H

#include "driver/grade/target.h"
#include "model/problem.h"

typedef struct sheet {
    const bench_case *timed;
    target goal;
    const char *target_typed; /* null without one */
    int file_width;
    size_t passed, on_target;
} sheet;

strings mark_columns(void);

/* Prints the table's heading. */
void begin_sheet(sheet *self, const strings *files);
/* Prints its line, and adds its CSV record. */
void add_mark(sheet *self, const char *file, const mark *found, text *csv);

#endif
