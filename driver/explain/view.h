/* A trace as text, as pictures and as a page. */
#ifndef RUNGS_EXPLAIN_VIEW_H
#define RUNGS_EXPLAIN_VIEW_H

#include "lessons/trace.h"
#include "support/numbers.h"

typedef struct view {
    const trace *run;
    const char *title;
    bool with_ranges;
} view;

/* A cell's lines: its value, the span that it has combined, and its tag. Any may be empty. */
enum { LINE_VALUE, LINE_RANGE, LINE_TAG, CELL_LINES };
short_text cell_line(const view *shown, const cell *one, int line);

/* The columns that the widest row takes. */
int column_count(const trace *run);

/* "Step 2 of 3", or nothing for a frame that is no step. */
short_text step_label(const trace *run, int frame_index);
/* "1 step" or "3 steps". */
void add_quantity(text *out, int count, const char *noun);
/* "17 operations in 3 steps", through that frame. */
void add_counts(text *out, const trace *run, int frame_index);
/* The counts of each kind, and the trace's remark. */
void add_totals(text *out, const trace *run);

void print_trace(const view *shown);
void add_svg_frame(text *out, const view *shown, int frame_index);

/* PATH.html and PATH.pdf are one file. PATH.svg becomes PATH-01.svg and so on, and PATH.png
 * likewise; anything without an extension is a folder for step-01.svg and so on. */
bool save_trace(const view *shown, const char *path, failure *why);

#endif
