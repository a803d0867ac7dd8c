/* Numbers as tables spell them: 1234.5, 1.2345e3, 1,234.5, 1 234,5, nan. */
#ifndef RUNGS_DATASETS_TABLES_DECIMAL_H
#define RUNGS_DATASETS_TABLES_DECIMAL_H

#include "datasets/number.h"
#include "datasets/tables/cells.h"

typedef struct decimal {
    cell spelling;
    char mark;       /* the decimal mark that it was read with */
    char separator;  /* the first byte of what separates its thousands, or 0 */
    bool uses_marks; /* so the other decimal mark would change or spoil it */
    bool negative, has_exponent;
    bool special; /* nan or inf */
    /* Its size is digits * 10^exponent, unless it has more digits than 64 bits hold. */
    bool too_long;
    uint64_t digits;
    int64_t exponent;
} decimal;

/* `mark` is '.' or ','. The other one, an apostrophe or a space may separate thousands. */
bool parse_decimal(cell field, char mark, decimal *out);

/* With the given decimal mark, or with either if that is 0. */
bool is_number(cell field, char mark);

/* Gives the value, and those of `types` that hold it. An integer must be exact. A fraction is the
 * nearest f64, or where only f32 is on offer the nearest f32, if that keeps all its digits. */
unsigned evaluate_decimal(const decimal *parsed, unsigned types, number *value);

#endif
