#include "datasets/save.h"

#include <errno.h>

#include "datasets/formats/npy_header.h"
#include "datasets/number.h"
#include "datasets/picture.h"
#include "support/alloc.h"
#include "support/files.h"

enum { PIECE_BYTES = 1 << 16 };

static number cell_value(const rungs_column *column, uint64_t row) {
    return column->values ? number_at(column->type, column->values, row * column->stride)
                          : whole_number(false, row);
}

static char *put_whole(char *at, number value) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    do
        *--first = (char)('0' + value.magnitude % 10);
    while (value.magnitude /= 10);
    if (value.negative)
        *--first = '-';
    return mempcpy(at, first, (size_t)(end - first));
}

/* Writes less than a short_text. */
static char *put_cell(char *at, const rungs_column *column, uint64_t row) {
    number value = cell_value(column, row);
    if (column->labels)
        return mempcpy(at, column->labels[value.magnitude],
                       strnlen(column->labels[value.magnitude], sizeof(short_text) - 1));
    /* Beyond these, a float's full digits would claim a precision that it lacks. */
    uint64_t plain_limit = column->type == RUNGS_F32   ? 1ULL << FLT_MANT_DIG
                           : column->type == RUNGS_F64 ? 1ULL << DBL_MANT_DIG
                                                       : UINT64_MAX;
    if (value.whole && value.magnitude <= plain_limit)
        return put_whole(at, value);
    if (!value.whole && isnan(value.real))
        return stpcpy(at, "nan");
    short_text digits = format_value(column->type, column->values, row * column->stride);
    return stpcpy(at, digits.chars);
}

static void write_rows(FILE *out, const answer *result, char separator) {
    char piece[PIECE_BYTES + COUNT_OF(result->columns) * sizeof(short_text)], *at = piece;
    for (uint64_t row = 0; row < result->rows; row++) {
        for (int c = 0; c < result->column_count; c++) {
            at = put_cell(at, &result->columns[c], row);
            *at++ = separator;
        }
        bool last = row + 1 == result->rows;
        if (at > piece && (!result->grid_width || (row + 1) % result->grid_width == 0 || last))
            at[-1] = '\n';
        if (at - piece >= PIECE_BYTES || last) {
            if (fwrite(piece, (size_t)(at - piece), 1, out) != 1)
                return;
            at = piece;
        }
    }
}

static bool write_csv(FILE *out, const void *result, failure *why) {
    (void)why;
    write_rows(out, result, ',');
    return true;
}

static bool write_tsv(FILE *out, const void *result, failure *why) {
    (void)why;
    write_rows(out, result, '\t');
    return true;
}

/* In an array, a row's number is its index and needs no column. */
static answer without_row_numbers(const answer *result) {
    answer stored = *result;
    if (stored.column_count > 1 && !stored.columns[0].values) {
        stored.column_count--;
        memmove(stored.columns, stored.columns + 1, sizeof stored.columns - sizeof *stored.columns);
    }
    return stored;
}

/* The widest of the columns' types if that holds every value, else the narrowest wider one that
 * does, if any. */
static rungs_type common_type(const answer *result) {
    rungs_type widest = RUNGS_U8;
    bool mixed = false;
    for (int c = 0; c < result->column_count; c++) {
        mixed |= result->columns[c].type != result->columns[0].type;
        if (result->columns[c].type > widest)
            widest = result->columns[c].type;
    }
    unsigned left = RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(widest);
    for (uint64_t row = 0; mixed && row < result->rows; row++)
        for (int c = 0; c < result->column_count; c++)
            left = types_holding(cell_value(&result->columns[c], row), left);
    return left ? (rungs_type)__builtin_ctz(left) : RUNGS_NO_TYPE;
}

static bool write_raw(FILE *out, const void *result, failure *why) {
    answer stored = without_row_numbers(result);
    rungs_type type = common_type(&stored);
    if (!type)
        return fail(why, "no one type holds every column exactly; save this answer as .csv");
    const rungs_column *first = &stored.columns[0];
    if (stored.column_count == 1 && first->values && first->stride == 1) {
        fwrite(first->values, rungs_type_size(type), stored.rows, out);
        return true;
    }
    uint64_t piece[PIECE_BYTES / sizeof(uint64_t)], count = 0;
    for (uint64_t row = 0; row < stored.rows; row++) {
        for (int c = 0; c < stored.column_count; c++)
            put_number(type, piece, count++, cell_value(&stored.columns[c], row));
        if (count + COUNT_OF(stored.columns) > COUNT_OF(piece) || row + 1 == stored.rows) {
            if (fwrite(piece, rungs_type_size(type), count, out) != count)
                break;
            count = 0;
        }
    }
    return true;
}

static bool write_npy(FILE *out, const void *result, failure *why) {
    answer stored = without_row_numbers(result);
    rungs_type type = common_type(&stored);
    if (type && stored.grid_width)
        write_npy_header(out, type, stored.rows / stored.grid_width, stored.grid_width);
    else if (type)
        write_npy_header(out, type, stored.rows,
                         stored.column_count > 1 ? (uint64_t)stored.column_count : 0);
    return write_raw(out, result, why);
}

/* Null where the name promises a format that raw bytes must not pose as. */
static file_writer *choose_writer(const answer *result, const char *path) {
    if (has_extension(path, "npy "))
        return write_npy;
    if (has_extension(path, "csv txt "))
        return write_csv;
    if (has_extension(path, "tsv "))
        return write_tsv;
    if (has_extension(path, "png ") && result->picture == RUNGS_LEVELS)
        return write_levels_png;
    bool promises =
        has_extension(path, "png svg pdf eps jpg jpeg gif bmp tif tiff webp pbm pgm ppm pnm "
                            "npz xls xlsx ods json html parquet h5 mat zip gz ");
    return promises ? NULL : write_raw;
}

bool print_answer(const answer *result, failure *why) {
    write_rows(stdout, result, ',');
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(why, "cannot write to standard output: %s", strerror(errno));
}

bool save_answer(const answer *result, const char *path, failure *why) {
    static const char *const pictures[] = {
        [RUNGS_NO_PICTURE] = "", [RUNGS_BARS] = ".png, .svg, .pdf, ", [RUNGS_LEVELS] = ".png, "};
    if (same(path, "-"))
        return print_answer(result, why);
    file_writer *writer = choose_writer(result, path);
    if (!writer)
        return fail(why, "cannot write %s: this answer is saved as %s.npy, .csv, .tsv or raw .bin",
                    path, pictures[result->picture]);
    return write_file_with(path, writer, result, why);
}
