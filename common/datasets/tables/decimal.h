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

static inline bool digit_at(const char *at, const char *end) {
    return at < end && (unsigned char)(*at - '0') <= 9;
}

/* `mark` is '.' or ','. The other one, an apostrophe or a space may separate thousands. */
bool parse_decimal(cell field, char mark, decimal *out);

/* The shortcut for most cells: a few digits, with at most a minus sign and, if `point` allows,
 * a point. Returns where it stopped, or null. A fraction is the nearest double. */
static inline const char *take_plain_number(const char *at, const char *end, bool point,
                                            number *value) {
    bool negative = at < end && *at == '-';
    const char *start = at += negative;
    uint64_t digits = 0, scale = 1;
    for (; digit_at(at, end); at++)
        digits = 10 * digits + (uint64_t)(*at - '0');
    if (at == start || at - start > 18)
        return NULL;
    *value = whole_number(negative, digits);
    if (!point || at == end || *at != '.')
        return at;
    uint64_t fraction = 0;
    for (at++; digit_at(at, end); at++, scale *= 10)
        fraction = 10 * fraction + (uint64_t)(*at - '0');
    /* Up to DBL_DIG digits are exact, so the division is the only rounding. */
    if (at - start > DBL_DIG + 1)
        return NULL;
    double size = (double)(int64_t)(digits * scale + fraction) / (double)(int64_t)scale;
    if (fraction)
        *value = (number){.real = negative ? -size : size};
    return at;
}

/* With the given decimal mark, or with either if that is 0. */
bool is_number(cell field, char mark);

/* Gives the value, and those of `types` that hold it. An integer must be exact. A fraction is the
 * nearest f64, or where only f32 is on offer the nearest f32, if that keeps all its digits. */
unsigned evaluate_decimal(const decimal *parsed, unsigned types, number *value);

#endif
