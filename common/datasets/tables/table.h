/* The steps that read a table or a list of numbers, under the name of the file that has them. */
#ifndef RUNGS_DATASETS_TABLES_TABLE_H
#define RUNGS_DATASETS_TABLES_TABLE_H

#include "datasets/formats/format.h"
#include "datasets/number.h"
#include "support/delimited.h"
#include "support/text.h"

/* encoding.c: text as editors and spreadsheets save it. */

/* Judged from the start of the file. If `doubtful`, wide text must have a byte-order mark. */
bool looks_like_text(const source *in, bool doubtful);
/* Without the byte-order mark. The caller frees `storage`, also after a failure. */
bool decode_text(source *in, cursor *out, array *storage, const char **encoding_name, failure *why);

/* A cell as UTF-8 on one line, cut if need be. Other bytes count as Latin-1. */
typedef struct excerpt {
    char chars[160];
} excerpt;
excerpt show_cell(cell field);

/* decimal.c: numbers as tables spell them: 1234.5, 1.2345e3, 1,234.5, 1 234,5, nan. */

enum { LONGEST_NUMBER = 1200 }; /* enough for every digit of any double */

typedef struct decimal {
    char separator;  /* the first byte of what separates its thousands, or 0 */
    bool uses_marks; /* so the other decimal mark would change or spoil it */
    bool negative;
    char *point, *exponent;        /* where the whole digits end, and where all the digits do */
    char size[LONGEST_NUMBER + 1]; /* without its sign, as the C library reads it */
} decimal;

/* `mark` is '.' or ','. The other one, an apostrophe or a space may separate thousands. */
bool parse_decimal(cell field, char mark, decimal *out);
/* With the given decimal mark, or with either if that is 0. */
bool is_number(cell field, char mark);
/* Gives the value, and those of `types` that hold it. An integer must be exact. A fraction is the
 * nearest f64, or where only f32 is on offer the nearest f32, if that keeps all its digits. */
unsigned evaluate_decimal(const decimal *parsed, unsigned types, number *value);

/* sample.c: the first rows, cut at one delimiter, which are the evidence for the layout. */

enum { SAMPLE_ROWS = 256, SAMPLE_BYTES = 1 << 20 };

/* A near miss is meant as a value, and so is never a name or a title: N/A, 12x, $5. */
typedef enum cell_kind { CELL_EMPTY, CELL_NUMBER, CELL_NEAR_MISS, CELL_TEXT } cell_kind;

typedef struct sample_row {
    cursor start;
    size_t cells, extent; /* the second up to the last cell that is not empty */
    size_t numbers, near_misses, texts;
    bool has_quotes;
} sample_row;

typedef struct table {
    const load_request *request;
    failure *why;
    const char *line_1;
    cursor text; /* all of its rows, with the delimiter */
    char mark;   /* the decimal mark, or 0 until it is known */

    sample_row rows[SAMPLE_ROWS]; /* none is blank */
    size_t row_count;
    size_t cells, extent; /* the commonest among rows with numbers; 0 if there are none */

    strings typed;      /* the parts of --column */
    bool has_header;    /* which is the row before `first_row` */
    size_t first_row;   /* of data; it may be one past the sample */
    const char *header; /* that row, or a comment that stands for it, or null */
    strings names;
    cursor data;          /* at the first row of values */
    bool is_list;         /* every cell is a value, in reading order */
    size_t width, fields; /* otherwise the cells that a row may fill, and how many to read */
    size_t columns[LOAD_MAX_FIELDS];

    array *values;         /* in the narrowest type so far, and widened when one needs it */
    uint64_t capacity;     /* of `values` */
    unsigned wanted, left; /* types: those on offer, and those that hold every value so far */
} table;

/* Moves to the next row, over empty lines, rules (-----), code fences and comments. */
bool find_row(cursor *in);
cell first_cell(cursor row, char delimiter);
/* Whether the cell just taken is more than padding. A CSV of one column marks a missing value with
 * "", to tell it from a blank line. */
static inline bool is_filled(const cursor *in, cell field) {
    return cell_length(field) || (field.quoted && in->cells == 1 && in->row_ended);
}
cell_kind classify_cell(cell field, char mark);
/* A delimiter of 0 stands for the one that makes the most sense of the text. */
void take_sample(table *t, char delimiter);

/* columns.c: which columns to read, by --column or by what they hold. */

/* The caller frees the result, which has an entry for each of `width` columns. */
bool *find_numeric_columns(const table *t, size_t first_row, size_t width);
strings read_names(cursor row);
bool is_column_number(const char *typed, size_t width);
bool choose_columns(table *t);
excerpt describe_column(const table *t, size_t column); /* such as: 2 (price) */

/* header.c, layout.c, values.c */

/* Sets has_header, first_row and header. */
void find_heading(table *t);
/* Names in a comment just above the data, as NumPy and gnuplot write them, or null. */
const char *find_commented_header(const table *t, size_t first_row);
bool find_layout(table *t);
bool add_value(table *t, cell field);

/* Written `return fail_at(t, at, "...")`: a failure that names the line. */
#define fail_at(t, at, ...) (describe_failure((t)->why, __VA_ARGS__), name_line(t, at), false)
void name_line(const table *t, const char *at);

#endif
