#include "support/numbers.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"
#include "support/text.h"

static const long double COUNT_LIMIT = 0x1p64L;

static long double read_suffix(const char **cursor) {
    static const char prefixes[] = "KMGT";
    const char *found = **cursor ? strchr(prefixes, toupper((unsigned char)**cursor)) : NULL;
    if (!found)
        return 1;
    bool binary = (*cursor)[1] == 'i';
    *cursor += 1 + binary;
    return powl(binary ? 1024 : 1000, (long double)(found - prefixes + 1));
}

/* Gives NaN where there is no plain decimal number. */
static long double read_decimal(const char **cursor) {
    if (!isdigit((unsigned char)**cursor) || tolower((unsigned char)(*cursor)[1]) == 'x')
        return NAN;
    char *end;
    long double value = strtold(*cursor, &end);
    *cursor = end;
    return value;
}

static long double read_term(const char **cursor) {
    long double value = read_decimal(cursor);
    if (**cursor != '^')
        return value * read_suffix(cursor);
    ++*cursor;
    long double exponent = read_decimal(cursor);
    return isnan(value) || isnan(exponent) ? NAN : powl(value, exponent);
}

bool parse_count(const char *typed, uint64_t *value, failure *why) {
    const char *cursor = typed;
    long double total = read_term(&cursor);
    if (*cursor == '+' || *cursor == '-') {
        long double sign = *cursor++ == '+' ? 1 : -1;
        total += sign * read_term(&cursor);
    }
    /* 1.1k is whole, though its binary form is a hair off. */
    if (*cursor || isnan(total) || total < 0 || fabsl(total - roundl(total)) > 1e-6L)
        return fail(why, "'%s' is not a whole number such as 1000, 1e6, 2^24, 2^24-3 or 16Mi",
                    typed);
    if (total >= COUNT_LIMIT)
        return fail(why, "'%s' is too large to count", typed);
    *value = (uint64_t)roundl(total);
    return true;
}

bool counts_hold(const counts *list, uint64_t value) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return true;
    return false;
}

void counts_add_once(counts *list, uint64_t value) {
    if (!counts_hold(list, value))
        APPEND(list->items, list->count, value);
}

static bool parse_item(char *item, counts *list, failure *why) {
    char *dots = strstr(item, "..");
    if (dots)
        *dots = '\0';
    uint64_t first, last;
    if (!parse_count(item, &first, why) || !parse_count(dots ? dots + 2 : item, &last, why))
        return false;
    if (dots && (first == 0 || first > last))
        return fail(why, "the range %s..%s must double upward from at least 1", item, dots + 2);
    for (uint64_t value = first;; value *= 2) {
        counts_add_once(list, value);
        if (value == 0 || value > last / 2)
            return true;
    }
}

bool parse_counts(const char *typed, counts *list, failure *why) {
    strings items = strings_split(typed, ',');
    bool ok = items.count > 0 || fail(why, "the list is empty");
    for (size_t i = 0; ok && i < items.count; i++)
        ok = parse_item(items.items[i], list, why);
    strings_free(&items);
    return ok;
}

bool parse_count_option(const char *name, const char *typed, uint64_t least, uint64_t most,
                        uint64_t *value, failure *why) {
    if (!parse_count(typed, value, why))
        return fail(why, "--%s: %s", name, why->message);
    return (*value >= least && *value <= most) ||
           fail(why, "--%s must be from %" PRIu64 " to %" PRIu64 ", not %" PRIu64, name, least,
                most, *value);
}

bool parse_real(const char *typed, double *value) {
    char *end;
    *value = strtod(typed, &end);
    return end != typed && !*end && !isspace((unsigned char)*typed) && isfinite(*value);
}

short_text format_count(uint64_t count) {
    enum { NEAR = 9 };
    short_text out;
    snprintf(out.chars, sizeof out.chars, "%" PRIu64, count);
    for (int exponent = 10; exponent < 63; exponent++) {
        int64_t excess = (int64_t)(count - (UINT64_C(1) << exponent));
        if (excess == 0)
            snprintf(out.chars, sizeof out.chars, "2^%d", exponent);
        else if (exponent >= 14 && excess >= -NEAR && excess <= NEAR)
            snprintf(out.chars, sizeof out.chars, "2^%d%+d", exponent, (int)excess);
    }
    return out;
}

static short_text three_digits(double value, const char *unit) {
    short_text out;
    int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    snprintf(out.chars, sizeof out.chars, "%.*f %s", decimals, value, unit);
    return out;
}

short_text format_bytes(uint64_t bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    if (bytes < 1024) {
        short_text out;
        snprintf(out.chars, sizeof out.chars, "%d B", (int)bytes);
        return out;
    }
    double value = (double)bytes / 1024;
    size_t unit = 0;
    for (; value >= 1024; unit++)
        value /= 1024;
    return three_digits(value, units[unit]);
}

short_text format_seconds(double seconds) {
    static const char *const units[] = {"s", "ms", "us", "ns"};
    if (seconds >= 99.5) {
        short_text out;
        long whole = lround(fmin(seconds, 1e15));
        snprintf(out.chars, sizeof out.chars, "%ld min %02ld s", whole / 60, whole % 60);
        return out;
    }
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    return three_digits(seconds, units[unit]);
}

short_text format_real(double value) {
    short_text out;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out.chars, sizeof out.chars, "%.*g", digits, value);
        if (strtod(out.chars, NULL) == value)
            break;
    }
    return out;
}
