/* Prints and saves the answers of `rungs apply`. */
#ifndef RUNGS_DATASETS_SAVE_H
#define RUNGS_DATASETS_SAVE_H

#include "datasets/array.h"

typedef struct answer_column {
    value_type type;
    const void *values;        /* null for the row's number, from 0 */
    uint64_t stride;           /* in values, from one row to the next */
    const char *const *labels; /* if not null, text shows labels[value] */
} answer_column;

typedef enum answer_picture {
    PICTURE_NONE,
    PICTURE_BARS,  /* the columns after the first are counts against the first: a chart */
    PICTURE_LEVELS /* a grid of u32 levels from 0 to `top_level`: a coloured image */
} answer_picture;

/* Either a few columns, or with `grid_width` set, one column cut into rows of that many values. */
typedef struct answer {
    uint64_t rows; /* of each column, so for a grid all of its values */
    int column_count;
    answer_column columns[4];
    uint64_t grid_width;
    answer_picture picture;
    uint32_t top_level;
} answer;

/* Comma-separated rows with no header, on standard output. */
bool print_answer(const answer *result, failure *why);

/* By extension: .npy, .csv or .txt, .png for PICTURE_LEVELS, else raw values in row order. Binary
 * forms hold the widest of the columns' types. A failed write leaves an earlier file as it was. */
bool save_answer(const answer *result, const char *path, failure *why);

#endif
