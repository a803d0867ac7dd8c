/* The first rows of a table, cut at one delimiter: the evidence for its layout. */
#ifndef RUNGS_DATASETS_TABLES_SAMPLE_H
#define RUNGS_DATASETS_TABLES_SAMPLE_H

#include "datasets/tables/cells.h"

enum { SAMPLE_ROWS = 256, SAMPLE_BYTES = 1 << 20 };

typedef enum cell_kind {
    CELL_EMPTY,
    CELL_NUMBER,
    CELL_NEAR_MISS, /* meant as a value, and so never a name or a title: N/A, 12x, $5 */
    CELL_TEXT
} cell_kind;

/* `mark` is the decimal mark, or 0 for either. */
cell_kind classify_cell(cell field, char mark);

typedef struct sample_row {
    const char *start;
    size_t cells;
    size_t extent; /* cells, up to the last that is not empty */
    size_t numbers, near_misses, texts;
    bool has_quotes;
} sample_row;

typedef struct sample {
    cursor text; /* all of it, with the delimiter */
    char mark;
    sample_row rows[SAMPLE_ROWS]; /* none is blank */
    size_t count;
    size_t cells, extent; /* the commonest among rows with numbers; 0 if there are none */
} sample;

void take_sample(cursor text, char mark, sample *out);

/* The sample at the delimiter that makes the most sense of the text. */
void sample_best_delimiter(cursor text, char mark, sample *out);

/* A cursor at the start of one of the sample's rows. */
cursor sample_cursor(const sample *rows, size_t row);

#endif
