#include "datasets/tables/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* Enough for every digit of any double. */
enum { LONGEST_NUMBER = 1200 };

static size_t match(const char *at, const char *end, const char *word) {
    size_t length = strlen(word);
    return (size_t)(end - at) >= length && strncasecmp(at, word, length) == 0 ? length : 0;
}

static inline const char *take_sign(const char *at, const char *end, bool *negative) {
    *negative = false;
    if (at == end || digit_at(at, end))
        return at;
    size_t minus = *at == '-' ? 1 : match(at, end, "\xe2\x88\x92");
    *negative = minus > 0;
    return at + minus + (*at == '+');
}

static inline const char *take_digits(const char *at, const char *end, bool fraction,
                                      decimal *out) {
    uint64_t digits = out->digits;
    const char *start = at;
    for (; digit_at(at, end) && digits < UINT64_MAX / 10; at++)
        digits = 10 * digits + (uint64_t)(*at - '0');
    if (digit_at(at, end) && digits == UINT64_MAX / 10 && *at <= '5' && !out->too_long &&
        out->exponent <= 0)
        digits = 10 * digits + (uint64_t)(*at++ - '0');
    out->digits = digits;
    out->exponent -= fraction ? at - start : 0;
    for (; digit_at(at, end); at++) {
        out->too_long |= *at != '0';
        out->exponent += !fraction;
    }
    return at;
}

static size_t separator_length(const char *at, const char *end, char mark) {
    static const char *const wide[] = {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x99"};
    if (*at == (mark == '.' ? ',' : '.') || *at == '\'' || *at == ' ' || *at == '\xa0')
        return 1;
    for (size_t i = 0; (*at & 0x80) && i < sizeof wide / sizeof *wide; i++)
        if (match(at, end, wide[i]))
            return strlen(wide[i]);
    return 0;
}

/* After the first group: further groups of three digits, all set off in the same way. */
static const char *take_groups(const char *at, const char *end, decimal *out) {
    const char *first = at;
    for (size_t length; at < end && (length = separator_length(at, end, out->mark)) > 0;) {
        const char *group = at + length;
        if (*at != *first || !digit_at(group, end) ||
            take_digits(group, end, false, out) != group + 3)
            return NULL;
        out->uses_marks |= *at == '.' || *at == ',';
        out->separator = *at;
        at = group + 3;
    }
    return at;
}

static const char *take_exponent(const char *at, const char *end, decimal *out) {
    enum { BEYOND_ANY_TYPE = 100000 };
    bool negative;
    at = take_sign(at, end, &negative);
    if (!digit_at(at, end))
        return NULL;
    int64_t power = 0;
    for (; digit_at(at, end); at++)
        power = power < BEYOND_ANY_TYPE ? 10 * power + (*at - '0') : power;
    out->exponent += negative ? -power : power;
    out->has_exponent = true;
    return at;
}

static bool parse_special(const char *at, const char *end, decimal *out) {
    size_t length = (size_t)(end - at);
    out->special = true;
    out->digits = match(at, end, "inf") > 0;
    return (length == 3 && (out->digits || match(at, end, "nan"))) ||
           (length == 8 && match(at, end, "infinity"));
}

bool parse_decimal(cell field, char mark, decimal *out) {
    *out = (decimal){.spelling = field, .mark = mark};
    const char *end = field.end, *start = take_sign(field.start, end, &out->negative);
    if (end - start > LONGEST_NUMBER)
        return false;
    const char *at = take_digits(start, end, false, out);
    if (at == end)
        return at > start;
    if (at == start && *at != mark)
        return parse_special(at, end, out);
    if (*at != mark && at - start <= 3 && *start != '0' && !(at = take_groups(at, end, out)))
        return false;
    if (at < end && *at == mark) {
        /* NumPy prints "1." and people type ".5", but a comma with no digit beside it is a
         * delimiter. */
        bool before = at > start, after = digit_at(at + 1, end);
        if (mark == ',' ? !(before && after) : !(before || after))
            return false;
        out->uses_marks = true;
        at = take_digits(at + 1, end, true, out);
    }
    /* Fortran writes D. */
    if (at < end && (*at == 'e' || *at == 'E' || (*at == 'D' && out->uses_marks)))
        at = take_exponent(at + 1, end, out);
    return at == end;
}

bool is_number(cell field, char mark) {
    decimal ignored;
    return (mark != ',' && parse_decimal(field, '.', &ignored)) ||
           (mark != '.' && parse_decimal(field, ',', &ignored));
}

typedef struct c_spelling {
    char chars[LONGEST_NUMBER + 1];
} c_spelling;

/* The size alone, as strtod reads it. */
static void spell_for_c(const decimal *parsed, c_spelling *out) {
    char *next = out->chars;
    const char *end = parsed->spelling.end;
    bool negative;
    for (const char *at = take_sign(parsed->spelling.start, end, &negative); at < end; at++) {
        if (digit_at(at, end) || *at == parsed->mark) {
            *next++ = (char)(*at == parsed->mark ? '.' : *at);
        } else if (*at == 'e' || *at == 'E' || *at == 'D') {
            at = take_sign(at + 1, end, &negative) - 1;
            next = stpcpy(next, negative ? "e-" : "e");
        }
    }
    *next = '\0';
}

static const long double POWERS[] = {1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,
                                     1e7L,  1e8L,  1e9L,  1e10L, 1e11L, 1e12L, 1e13L,
                                     1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L, 1e20L,
                                     1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
enum { LAST_POWER = sizeof POWERS / sizeof *POWERS - 1, MOST_STEPS = 12 };

/* The powers are exact in a 64-bit significand, and each step errs by at most 2^-64, as dropped
 * digits do by 2^-60. So the slower strtod is needed only close to half way between two doubles. */
static double nearest_size(const decimal *parsed) {
    int64_t left = llabs(parsed->exponent);
    if (LDBL_MANT_DIG >= 64 && left <= MOST_STEPS * LAST_POWER) {
        long double wide = (long double)parsed->digits;
        for (; left > 0; left -= LAST_POWER) {
            long double power = POWERS[left < LAST_POWER ? left : LAST_POWER];
            wide = parsed->exponent < 0 ? wide / power : wide * power;
        }
        double size = (double)(wide * (1 - 0x1p-59L));
        if (size == (double)(wide * (1 + 0x1p-59L)))
            return size;
    }
    c_spelling spelling;
    spell_for_c(parsed, &spelling);
    return strtod(spelling.chars, NULL);
}

static bool whole_size(const decimal *parsed, uint64_t *size) {
    *size = parsed->digits;
    for (int64_t e = parsed->exponent; e < 0 && *size; e++, *size /= 10)
        if (*size % 10)
            return false;
    for (int64_t e = parsed->exponent; e > 0 && *size; e--)
        if (__builtin_mul_overflow(*size, 10, size))
            return false;
    return !parsed->too_long;
}

/* An integer beyond 64 bits, written out in full. */
static bool is_exactly(const decimal *parsed, double size) {
    c_spelling spelling, printed;
    spell_for_c(parsed, &spelling);
    spelling.chars[strcspn(spelling.chars, ".")] = '\0';
    snprintf(printed.chars, sizeof printed.chars, "%.0f", size);
    return strcmp(printed.chars, spelling.chars + strspn(spelling.chars, "0")) == 0;
}

/* Whether the nearest f32, shown to as many digits as were written, gives those digits. */
static bool survives_as_float(const decimal *parsed, double *size) {
    if (*size >= 0x1.ffffffp127)
        return false;
    float narrow = (float)*size;
    double opposite = *size + (*size - narrow);
    if (narrow != *size && opposite <= FLT_MAX && (float)opposite == opposite) {
        c_spelling spelling;
        spell_for_c(parsed, &spelling);
        narrow = strtof(spelling.chars, NULL);
    }
    int64_t last_place = parsed->exponent;
    for (uint64_t digits = parsed->digits; digits && digits % 10 == 0; digits /= 10)
        last_place++;
    double error = fabs(narrow - *size);
    *size = narrow;
    return narrow != 0 && error <= 0.500001 * exp10((double)last_place) + *size * DBL_EPSILON;
}

unsigned evaluate_decimal(const decimal *parsed, unsigned types, number *value) {
    if (parsed->special) {
        *value = real_number(!parsed->digits ? NAN : parsed->negative ? -INFINITY : INFINITY);
        return types & FLOAT_TYPES;
    }
    uint64_t magnitude;
    bool whole = whole_size(parsed, &magnitude);
    unsigned exact = 0;
    if (whole) {
        *value = whole_number(parsed->negative, magnitude);
        exact = types_holding(*value, types);
        if (!parsed->has_exponent || !(types & FLOAT_TYPES & ~exact))
            return exact;
    }
    double size = nearest_size(parsed);
    bool in_full = !parsed->has_exponent && size >= 0x1p64;
    if (isinf(size) || size == 0 || (in_full && !is_exactly(parsed, size)))
        return exact;
    double written = size;
    unsigned nearest = types & RUNGS_TYPE_BIT(RUNGS_F64);
    if (!nearest && survives_as_float(parsed, &size) && (!in_full || size == written))
        nearest = types & RUNGS_TYPE_BIT(RUNGS_F32);
    if (!exact)
        *value = real_number(parsed->negative ? -size : size);
    return exact | nearest;
}
