#include "driver/commands/saved_runs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "results/fields.h"
#include "results/load.h"
#include "support/alloc.h"
#include "support/numbers.h"
#include "support/suggest.h"

/* In the order of the fixed fields. */
static const option row_options[FIXED_FIELDS] = {
    {"problem", "LIST", "only these problems"},
    {"rung", "LIST", "only these rungs; names or globs: 'gpu/*,cpu/scalar'"},
    {"data", "LIST", "only these datasets"},
    {"size", "LIST", "only these sizes: 2^24, 1e6, 2^10..2^20"},
    {"cache", "LIST", "only cold or warm"},
    {"scope", "LIST",
     "only kernel or end-to-end. A parameter or knob of the run chooses rows in "
     "the same way: --op max, --block 256"},
};

static bool has_option(const options *list, const char *name, size_t length) {
    for (size_t i = 0; i < list->count; i++)
        if (strlen(list->items[i].name) == length && !strncmp(list->items[i].name, name, length))
            return true;
    return false;
}

static bool names_other_options(const strings *words, const options *list) {
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (starts_with(word, "--") && !has_option(list, word + 2, strcspn(word + 2, "=")))
            return true;
    }
    return false;
}

/* Options point to their names, so those that come from a run's columns stay until the end. */
static strings column_options;

static void add_column_options(const char *folder, options *list) {
    saved_run run;
    failure ignored;
    if (load_run(folder, &run, &ignored))
        for (size_t i = FIXED_FIELDS; i < run.field_names.count; i++) {
            const char *name = run.field_names.items[i];
            if (has_option(list, name, strlen(name)))
                continue;
            strings_add(&column_options, name);
            APPEND(list->items, list->count,
                   (option){column_options.items[column_options.count - 1], "LIST",
                            "only rows with these values, or with none"});
        }
    saved_run_free(&run);
}

bool add_row_options(const strings *words, options *list, failure *why) {
    (void)why;
    for (size_t i = 0; i < FIXED_FIELDS; i++)
        APPEND(list->items, list->count, row_options[i]);
    for (size_t i = 0; i < words->count && names_other_options(words, list); i++)
        add_column_options(words->items[i], list);
    return true;
}

static bool matches(const char *pattern, const char *value) {
    return same(pattern, value) || fnmatch(pattern, value, 0) == 0;
}

/* One item of a list: a name, a glob, a number in any spelling, or a range. */
static bool item_matches(const char *item, const char *value) {
    counts wanted = {0};
    uint64_t number;
    failure ignored;
    short_text room;
    bool found =
        matches(item, value) || same(item, "all") || same(plain_spelling(item, '.', &room), value);
    if (!found && parse_count(value, &number, &ignored) && parse_counts(item, &wanted, &ignored))
        for (size_t i = 0; i < wanted.count; i++)
            found |= wanted.items[i] == number;
    free(wanted.items);
    return found;
}

static void add_values(strings *values, const saved_run *run, long field) {
    rows all = all_rows(run);
    groups distinct = group_rows(all, FIELD_BIT(field));
    for (size_t i = 0; i < distinct.count; i++) {
        const saved_row *row = distinct.items[i].items[0];
        if (*row->field[field])
            strings_add_once(values,
                             field == FIELD_N ? format_count(row->n).chars : row->field[field]);
    }
    groups_free(&distinct);
    rows_free(&all);
}

bool require_value(const saved_run *runs, size_t count, const char *field, const char *value,
                   failure *why) {
    strings values = {0};
    for (size_t r = 0; r < count; r++)
        if (strings_find(&runs[r].field_names, field) >= 0)
            add_values(&values, &runs[r], strings_find(&runs[r].field_names, field));
    bool found = false;
    for (size_t i = 0; i < values.count; i++)
        found = found || item_matches(value, values.items[i]);
    if (!found) {
        describe_unknown(why, same(field, "n") ? "size" : field, value, &values);
        describe_failure(why, "not in these results: %s", why->message);
    }
    strings_free(&values);
    return found;
}

/* A file's name may hold commas, so a whole list that names something is not split. */
static strings items_of(const saved_runs *opened, const char *field, const char *list) {
    failure ignored;
    strings items = {0};
    if (same(field, "data") && require_value(opened->runs, opened->count, field, list, &ignored))
        strings_add(&items, list);
    return items.count ? items : strings_split(list, ',');
}

static void keep_matching(chosen_run *chosen, size_t field, const strings *items) {
    const saved_row *first = chosen->run->rows;
    bool *kept = must_calloc(chosen->run->row_count, sizeof *kept);
    groups values = group_rows(chosen->rows, FIELD_BIT(field));
    for (size_t v = 0; v < values.count; v++) {
        const char *value = values.items[v].items[0]->field[field];
        bool wanted = !*value;
        for (size_t i = 0; i < items->count; i++)
            wanted = wanted || item_matches(items->items[i], value);
        for (size_t i = 0; i < values.items[v].count; i++)
            kept[values.items[v].items[i] - first] = wanted;
    }
    size_t count = 0;
    for (size_t i = 0; i < chosen->rows.count; i++)
        if (kept[chosen->rows.items[i] - first])
            chosen->rows.items[count++] = chosen->rows.items[i];
    chosen->rows.count = count;
    groups_free(&values);
    free(kept);
}

static bool apply_option(saved_runs *opened, const char *name, const char *list, failure *why) {
    if (strings_find(&column_options, name) < 0 &&
        !has_option(&(options){(option *)row_options, FIXED_FIELDS}, name, strlen(name)))
        return true;
    const char *field = same(name, "size") ? "n" : name;
    strings items = items_of(opened, field, list);
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++)
        ok = require_value(opened->runs, opened->count, field, items.items[i], why);
    for (size_t r = 0; ok && r < opened->count; r++) {
        long index = strings_find(&opened->runs[r].field_names, field);
        if (index >= 0)
            keep_matching(&opened->chosen[r], (size_t)index, &items);
    }
    strings_free(&items);
    return ok;
}

bool open_saved_runs(const arguments *given, saved_runs *opened, failure *why) {
    size_t count = given->operands.count;
    *opened = (saved_runs){must_calloc(count, sizeof(saved_run)),
                           must_calloc(count, sizeof(chosen_run)), count};
    if (!count)
        return fail(why, "name a results folder, as written by `rungs run --out DIR`");
    for (size_t r = 0; r < count; r++) {
        if (!load_run(given->operands.items[r], &opened->runs[r], why))
            return false;
        if (!opened->runs[r].row_count)
            return fail(why, "%s holds no readable rows", given->operands.items[r]);
        for (size_t i = 0; i < opened->runs[r].row_count; i++)
            opened->runs[r].rows[i].rates_elements = flag_given(given, "element-rate");
        opened->chosen[r] = (chosen_run){&opened->runs[r], all_rows(&opened->runs[r])};
    }
    for (size_t i = 0; i < given->names.count; i++)
        if (!apply_option(opened, given->names.items[i], given->values.items[i], why))
            return false;
    for (size_t r = 0; r < count; r++)
        if (opened->chosen[r].rows.count)
            return true;
    return fail(why, "no row matches all of these options at once");
}

void warn_of_damage(const saved_runs *opened) {
    for (size_t r = 0; r < opened->count; r++)
        for (size_t i = 0; i < opened->runs[r].warnings.count; i++)
            complain("%s", opened->runs[r].warnings.items[i]);
}

void saved_runs_free(saved_runs *opened) {
    for (size_t r = 0; r < opened->count; r++) {
        rows_free(&opened->chosen[r].rows);
        saved_run_free(&opened->runs[r]);
    }
    free(opened->chosen);
    free(opened->runs);
}
