/* A small algorithm's execution, as rows of cells. The functions here do the arithmetic, so the
 * answer and the counts come from the same cells that are drawn. */
#ifndef RUNGS_LESSONS_TRACE_H
#define RUNGS_LESSONS_TRACE_H

#include <stdint.h>

#include "support/text.h"

enum { MOST_VALUES = 32, MOST_CELLS = 64, MOST_KINDS = 6 };

typedef enum cell_state {
    CELL_KEPT, /* as an earlier frame left it */
    CELL_WRITTEN,
    CELL_STALLED, /* it had to wait, or did not fit */
    CELL_EMPTY
} cell_state;

typedef struct cell {
    int64_t value;
    int first, end; /* it has combined the inputs [first, end) */
    bool has_range;
    int column, span;
    cell_state state;
    char words[24];      /* shown in place of the value, if there are any */
    char tag[24];        /* a smaller second line */
    uint64_t read_in[2]; /* a bit for each frame */
} cell;

typedef struct cell_row {
    char name[24];
    int frame;
    int place; /* from the top; a row hides any earlier one in its place */
    int count;
    cell cells[MOST_CELLS];
} cell_row;

typedef struct cell_at {
    cell_row *row;
    int index;
} cell_at;

#define AT(row, index) ((cell_at){row, index})

typedef struct arrow {
    cell_at from, to;
} arrow;

typedef struct frame {
    text caption;
    int steps; /* 0 for one that only shows something, and more than 1 for a serial loop */
    int operations;
} frame;

typedef struct trace {
    bool takes_maximum; /* rather than the sum */
    cell_row **rows;
    frame *frames;
    arrow *arrows;
    size_t row_count, frame_count, arrow_count;
    int places;
    bool changes_shape;  /* so much that each picture is better laid out for itself */
    int grouped_columns; /* if not 0, text is best broken after a multiple of this many */
    struct {
        const char *kind;
        int count;
    } tallies[MOST_KINDS];
    text result, remark;
} trace;

void trace_free(trace *run);

void begin_frame(trace *run, int steps, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The caption of the latest frame, to add to. */
text *caption(trace *run);
/* `kind` is a singular noun, whose plural has an s. */
void count_operation(trace *run, const char *kind);

/* Empty cells, one a column, below the rest. */
cell_row *add_row(trace *run, const char *name, int count);
cell_row *add_input_row(trace *run, const char *name, const int64_t *values, int count);
/* A copy of a row, below the rest or in its place. */
cell_row *continue_below(trace *run, const cell_row *from, const char *name);
cell_row *continue_in_place(trace *run, const cell_row *from);

cell *cell_of(cell_at at);
/* Notes that the latest frame reads the cell. */
int64_t read_cell(trace *run, cell_at at);
bool was_read_in(const cell *one, int frame_index);
/* Reads `from`, and draws an arrow from it. */
int64_t follow(trace *run, cell_at from, cell_at to);
void write_cell(cell_at at, int64_t value);
void write_identity(cell_at at);
void copy_cell(trace *run, cell_at to, cell_at from);
/* One operation of the scan's operator. */
void combine_cells(trace *run, cell_at to, cell_at earlier, cell_at later);

#define SET_WORDS(at, ...) snprintf(cell_of(at)->words, sizeof cell_of(at)->words, __VA_ARGS__)
#define SET_TAG(at, ...) snprintf(cell_of(at)->tag, sizeof cell_of(at)->tag, __VA_ARGS__)

/* Makes the row's values the result. */
void conclude_with(trace *run, const cell_row *answer_row);

#endif
