#include "model/knob.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/portable.h"
#include "model/registry.h"
#include "support/text.h"

int knob_count(const rungs_rung *rung) {
    int count = 0;
    while (count < RUNGS_MAX_KNOBS && rung->knobs[count].name)
        count++;
    return count;
}

static bool has_words(const rungs_knob *knob) {
    return !isdigit((unsigned char)knob->values[0]);
}

bool knob_is_span(const rungs_knob *knob) {
    return !has_words(knob) && strchr(knob->values, '-');
}

static uint64_t span_top(const rungs_knob *knob) {
    return min_u64(strtoull(strchr(knob->values, '-') + 1, NULL, 10), INT_MAX);
}

static bool offers(const rungs_knob *knob, uint64_t value) {
    if (knob_is_span(knob))
        return value >= strtoull(knob->values, NULL, 10) && value <= span_top(knob);
    counts listed = {0};
    failure unused;
    parse_counts(knob->values, &listed, &unused);
    bool found = value <= INT_MAX && counts_hold(&listed, value);
    free(listed.items);
    return found;
}

static bool add_words(const rungs_knob *knob, const char *item, bool every, counts *values) {
    strings words = strings_split(knob->values, ',');
    bool any = false;
    for (size_t i = 0; i < words.count; i++)
        if (every || same(words.items[i], item)) {
            counts_add_once(values, i);
            any = true;
        }
    strings_free(&words);
    return any;
}

/* 0 unless the item is "cores" or "N*cores". */
static uint64_t threads_named(const rungs_knob *knob, const char *item, int cores) {
    char *rest;
    uint64_t factor = min_u64(strtoull(item, &rest, 10), INT_MAX);
    if (!knob_is_span(knob) || !same(rest, rest == item ? "cores" : "*cores"))
        return 0;
    return min_u64(span_top(knob), (rest == item ? 1 : factor) * (uint64_t)cores);
}

static counts numbers_named(const rungs_knob *knob, const char *item, bool every, int cores) {
    counts named = {0};
    failure unused;
    if (every && knob_is_span(knob)) {
        uint64_t all_cores = threads_named(knob, "cores", cores);
        uint64_t most = max_u64(all_cores, threads_named(knob, knob->usual, cores));
        for (uint64_t count = 1; count < all_cores; count *= 2)
            counts_add_once(&named, count);
        for (uint64_t count = all_cores; count && count < most; count *= 2)
            counts_add_once(&named, count);
        counts_add_once(&named, most);
    } else if (threads_named(knob, item, cores)) {
        counts_add_once(&named, threads_named(knob, item, cores));
    } else {
        parse_counts(every ? knob->values : item, &named, &unused);
    }
    return named;
}

bool add_knob_values(const rungs_knob *knob, const char *item, int cores, counts *values) {
    bool every = same(item, "all") || same(item, "best");
    if (has_words(knob))
        return add_words(knob, item, every, values);
    counts named = numbers_named(knob, item, every, cores);
    bool any = false;
    for (size_t i = 0; i < named.count; i++)
        if (offers(knob, named.items[i])) {
            counts_add_once(values, named.items[i]);
            any = true;
        }
    free(named.items);
    return any;
}

bool knob_is_well_formed(const rungs_knob *knob, failure *why) {
    const char *name = knob->name;
    if (!is_plain_name(name))
        return fail(why, "the knob name '%s' must be lower-case letters, digits and dashes", name);
    if (!knob->help || !knob->values || !knob->usual)
        return fail(why, "the knob '%s' needs help, values and a usual value", name);
    counts usual = {0};
    bool offered = add_knob_values(knob, knob->usual, 1, &usual);
    free(usual.items);
    return offered || fail(why, "the knob '%s' does not offer its usual value", name);
}

short_text format_knob(const rungs_knob *knob, int value) {
    short_text out;
    strings words = strings_split(has_words(knob) ? knob->values : "", ',');
    if ((size_t)value < words.count)
        snprintf(out.chars, sizeof out.chars, "%s", words.items[value]);
    else
        snprintf(out.chars, sizeof out.chars, "%d", value);
    strings_free(&words);
    return out;
}
