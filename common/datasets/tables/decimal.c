#include <stdlib.h>
#include <strings.h>

#include "datasets/tables/table.h"
#include "support/alloc.h"

_Static_assert(LDBL_MANT_DIG >= 64, "strtold must give any 64-bit integer exactly");

static bool take_word(cell *rest, const char *word) {
    size_t length = strlen(word);
    bool found = cell_length(*rest) >= length && strncasecmp(rest->start, word, length) == 0;
    rest->start += found ? length : 0;
    return found;
}

static bool take_byte(cell *rest, char byte) {
    bool found = rest->start < rest->end && *rest->start == byte;
    rest->start += found;
    return found;
}

static bool take_minus(cell *rest) {
    return !take_byte(rest, '+') &&
           (take_byte(rest, '-') ||
            (cell_length(*rest) && *rest->start == '\xe2' && take_word(rest, "\xe2\x88\x92")));
}

static size_t copy_digits(cell *rest, char **to) {
    size_t count = 0;
    for (; rest->start < rest->end && *rest->start >= '0' && *rest->start <= '9'; count++)
        *(*to)++ = *rest->start++;
    return count;
}

static bool take_separator(cell *rest, char mark) {
    static const char *const wide[] = {"\xa0", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89",
                                       "\xe2\x80\x99"};
    for (size_t i = 0; (*rest->start & 0x80) && i < COUNT_OF(wide); i++)
        if (take_word(rest, wide[i]))
            return true;
    return take_byte(rest, mark == '.' ? ',' : '.') || take_byte(rest, '\'') ||
           take_byte(rest, ' ');
}

bool parse_decimal(cell field, char mark, decimal *out) {
    char *to = out->point = out->exponent = out->size;
    out->separator = 0;
    out->uses_marks = false;
    out->negative = take_minus(&field);
    if (!cell_length(field) || cell_length(field) > LONGEST_NUMBER)
        return false;
    size_t lead = copy_digits(&field, &to);
    if (!lead && *field.start != mark) {
        bool infinite = take_word(&field, "infinity") || take_word(&field, "inf");
        memcpy(to, infinite ? "inf" : "nan", sizeof "inf");
        return (infinite || take_word(&field, "nan")) && !cell_length(field);
    }
    /* Further groups of three digits, all set off in the same way. */
    while (lead && lead <= 3 && *out->size != '0' && cell_length(field)) {
        char separator = *field.start;
        if (!take_separator(&field, mark))
            break;
        if ((out->separator && out->separator != separator) || copy_digits(&field, &to) != 3)
            return false;
        out->separator = separator;
        out->uses_marks = separator == '.' || separator == ',';
    }
    out->point = to;
    if (take_byte(&field, mark)) {
        *to++ = '.';
        out->uses_marks = true;
        /* NumPy prints "1." and people type ".5", but such a comma is a delimiter. */
        size_t fraction = copy_digits(&field, &to);
        if (mark == ',' ? !(lead && fraction) : !(lead || fraction))
            return false;
    }
    out->exponent = to;
    /* Fortran writes D. */
    if (take_byte(&field, 'e') || take_byte(&field, 'E') ||
        (out->uses_marks && take_byte(&field, 'D'))) {
        to = mempcpy(to, take_minus(&field) ? "e-" : "e+", 2);
        if (!copy_digits(&field, &to))
            return false;
    }
    *to = '\0';
    return !cell_length(field);
}

bool is_number(cell field, char mark) {
    decimal ignored;
    return (mark != ',' && parse_decimal(field, '.', &ignored)) ||
           (mark != '.' && parse_decimal(field, ',', &ignored));
}

/* The power of ten of the last digit before `end` that is not 0; infinite if there is none. */
static double last_place(const decimal *parsed, const char *end) {
    while (end > parsed->size && (end[-1] == '0' || end[-1] == '.'))
        end--;
    double power = *parsed->exponent ? (double)strtol(parsed->exponent + 1, NULL, 10) : 0;
    return end == parsed->size ? INFINITY
                               : power + (double)(parsed->point - end + (end > parsed->point));
}

/* An integer beyond 64 bits, written out in full. */
static bool is_exactly(const decimal *parsed, double size) {
    char printed[LONGEST_NUMBER + 1];
    int digits = (int)(parsed->point - parsed->size);
    return snprintf(printed, sizeof printed, "%0*.0f", digits, size) == digits &&
           memcmp(printed, parsed->size, (size_t)digits) == 0;
}

/* Whether the f32, shown to as many digits as were written, gives those digits. */
static bool survives_as(float narrow, const decimal *parsed, double size) {
    enum { DIGITS_THAT_COUNT = 19 };
    const char *first = parsed->size + strspn(parsed->size, "0."), *end = parsed->exponent;
    double place =
        last_place(parsed, end - first > DIGITS_THAT_COUNT ? first + DIGITS_THAT_COUNT : end);
    return narrow != 0 && isfinite(narrow) &&
           fabs(narrow - size) <= 0.500001 * exp10(place) + narrow * DBL_EPSILON;
}

unsigned evaluate_decimal(const decimal *parsed, unsigned types, number *value) {
    double sign = parsed->negative ? -1 : 1;
    if (parsed->exponent == parsed->size) {
        *value = real_number(*parsed->size == 'n' ? NAN : sign * INFINITY);
        return types & FLOAT_TYPES;
    }
    unsigned exact = 0;
    if (!*parsed->point || last_place(parsed, parsed->exponent) >= 0) {
        bool surely_fits = !*parsed->exponent && parsed->point - parsed->size < 20;
        long double wide = surely_fits ? 0 : strtold(parsed->size, NULL);
        if (surely_fits || wide < 0x1p64L) {
            *value = whole_number(parsed->negative,
                                  surely_fits ? strtoull(parsed->size, NULL, 10) : (uint64_t)wide);
            exact = types_holding(*value, types);
            if (!*parsed->exponent || !(types & FLOAT_TYPES & ~exact))
                return exact;
        }
    }
    double size = strtod(parsed->size, NULL);
    bool in_full = !*parsed->exponent && size >= 0x1p64;
    if (isinf(size) || size == 0 || (in_full && !is_exactly(parsed, size)))
        return exact;
    unsigned nearest = types & RUNGS_TYPE_BIT(RUNGS_F64);
    if (!nearest) {
        float narrow = strtof(parsed->size, NULL);
        if (survives_as(narrow, parsed, size) && (!in_full || narrow == size))
            nearest = types & RUNGS_TYPE_BIT(RUNGS_F32);
        size = narrow;
    }
    if (!exact)
        *value = real_number(sign * size);
    return exact | nearest;
}
