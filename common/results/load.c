#include "results/load.h"

#include <inttypes.h>
#include <libgen.h>
#include <math.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "model/problem.h"
#include "results/cells.h"
#include "results/counter_table.h"
#include "results/facts.h"
#include "results/fields.h"
#include "results/record.h"
#include "results/repeats.h"
#include "support/alloc.h"
#include "support/files.h"

bool load_facts(saved_run *run, failure *why) {
    char *path = must_format("%s/machine.txt", run->folder);
    text contents = {0};
    bool ok = !path_exists(path) || read_file(path, &contents, why);
    read_facts(&contents, &run->keys, &run->values);
    const char *format = machine_fact(run, "format");
    double version;
    if (ok && *format && (!parse_real(format, &version) || version > RECORD_FORMAT))
        ok = fail(why, "%s is in results format %s; this rungs reads up to %d, so use a newer one",
                  run->folder, format, RECORD_FORMAT);
    text_free(&contents);
    free(path);
    return ok;
}

static int order_strings(const void *a, const void *b) {
    return strcmp(a, b);
}

static const char *kept_once(saved_run *run, const char *string) {
    if (!*string)
        return "";
    char **found = tfind(string, &run->pool, order_strings);
    if (found)
        return *found;
    char *copy = must_strdup(string);
    tsearch(copy, &run->pool, order_strings);
    return copy;
}

static saved_role read_role(const char *role, const char *rung) {
    if (*role ? same(role, "ceiling") : ends_with(rung, "/ceiling"))
        return SAVED_CEILING;
    return same(role, "baseline") ? SAVED_BASELINE : SAVED_RUNG;
}

static void read_repeats(named_record line, saved_row *row) {
    figures medians = {0};
    add_figures_of(&medians, line, "repeats_s");
    double mean = 0, squares = 0;
    for (size_t i = 0; i < medians.count; i++)
        mean += log(medians.items[i]) / (double)medians.count;
    for (size_t i = 0; i < medians.count; i++)
        squares += pow(log(medians.items[i]) - mean, 2);
    row->repeats = medians.count > 1 ? medians.count : 1;
    row->scatter = medians.count > 1 ? sqrt(squares / (double)(medians.count - 1)) : 0;
    free(medians.items);
}

static bool read_figures(named_record line, saved_row *row) {
    row->median_s = figure_of(line, "median_s", 0);
    row->q1_s = fmin(figure_of(line, "q1_s", row->median_s), row->median_s);
    row->q3_s = fmax(figure_of(line, "q3_s", row->median_s), row->median_s);
    row->min_s = fmin(figure_of(line, "min_s", row->q1_s), row->q1_s);
    row->sample_count = figure_of(line, "samples", 0);
    row->of_ceiling = figure_of(line, "of_ceiling", 0);
    read_repeats(line, row);
    return row->median_s > 0 && read_saved_whole(cell_named(line, "bytes"), &row->work);
}

/* All but the fields. */
static bool read_row(saved_run *run, const saved_table *table, size_t place, saved_row *row) {
    named_record line = {&table->header, &table->records[place]};
    const char *rung = cell_named(line, "rung"), *status = cell_named(line, "status");
    short_text room;
    *row = (saved_row){.field = row->field,
                       .status = kept_once(run, status),
                       .detail = kept_once(run, cell_named(line, "detail")),
                       .note = kept_once(run, cell_named(line, "note")),
                       .throttle = kept_once(run, cell_named(line, "throttle")),
                       .seed = kept_once(run, plain_spelling(cell_named(line, "seed"), '.', &room)),
                       .role = read_role(cell_named(line, "role"), rung),
                       .ok = same(status, "ok"),
                       .on_gpu = starts_with(rung, "gpu/"),
                       .counts_operations = same(cell_named(line, "unit"), "op"),
                       .record = place};
    double n;
    if (!*cell_named(line, "problem") || !*rung || !*status ||
        !read_saved_whole(cell_named(line, "n"), &n))
        return false;
    row->n = (uint64_t)n;
    return !row->ok || read_figures(line, row);
}

static void read_fields(saved_run *run, const saved_table *table, const long *columns,
                        char decimal_mark, saved_row *row) {
    row->field = must_calloc(run->field_names.count, sizeof *row->field);
    for (size_t i = 0; i < run->field_names.count; i++) {
        const char *value = columns[i] < 0 ? "" : table->records[row->record].items[columns[i]];
        short_text room;
        if (i == FIELD_N) {
            snprintf(room.chars, sizeof room.chars, "%" PRIu64, row->n);
            value = room.chars;
        } else if (i >= FIXED_FIELDS) {
            value = plain_spelling(value, decimal_mark, &room);
        }
        bool is_aligned = !*value && same(run->field_names.items[i], "offset");
        row->field[i] = kept_once(run, is_aligned ? "0" : value);
    }
}

static void warn_of_lost_rows(saved_run *run, const saved_table *table, const char *path,
                              size_t first_unreadable) {
    size_t unreadable = table->count - run->row_count;
    size_t planned = strtoull(machine_fact(run, "rows"), NULL, 10);
    strings *said = &run->warnings;
    if (unreadable)
        APPEND(said->items, said->count,
               must_format("%s: left out %zu unreadable row%s, starting at row %zu", path,
                           unreadable, unreadable == 1 ? "" : "s", first_unreadable));
    if (table->cut_off)
        APPEND(said->items, said->count,
               must_format("%s: left out the last row, which was cut off", path));
    if (table->count < planned)
        APPEND(said->items, said->count,
               must_format("%s has %zu of its %zu rows: the run is unfinished, or rows were lost",
                           path, table->count, planned));
    if (*machine_fact(run, "incomplete"))
        APPEND(said->items, said->count,
               must_format("%s is incomplete: %s", path, machine_fact(run, "incomplete")));
}

bool read_rows(saved_run *run, const saved_table *table, const char *path, failure *why) {
    if (!name_fields(run, table, path, why))
        return false;
    long columns[MOST_FIELDS] = {0};
    for (size_t i = 0; i < run->field_names.count; i++)
        columns[i] = strings_find(&table->header, run->field_names.items[i]);
    char decimal_mark = decimal_mark_of(table);
    size_t first_unreadable = 0;
    for (size_t i = 0; i < table->count; i++) {
        saved_row row = {0};
        if (read_row(run, table, i, &row)) {
            read_fields(run, table, columns, decimal_mark, &row);
            APPEND(run->rows, run->row_count, row);
        } else if (!first_unreadable) {
            first_unreadable = i + 2;
        }
    }
    warn_of_lost_rows(run, table, path, first_unreadable);
    return true;
}

/* The groups come in order of their first rows, so each one's row can move up in place. */
static void pool_rows(saved_run *run, saved_table *table) {
    rows all = all_rows(run);
    groups alike = group_rows(all, FIELD_BIT(run->field_names.count) - 1);
    for (size_t i = 0; i < alike.count; i++) {
        rows repeats = alike.items[i];
        saved_row one = *repeats.items[0];
        if (repeats.count > 1)
            read_row(run, table, pool_repeats(table, repeats), &one);
        for (size_t j = 1; j < repeats.count; j++)
            free(repeats.items[j]->field);
        run->rows[i] = one;
    }
    run->row_count = alike.count;
    groups_free(&alike);
    rows_free(&all);
}

static const saved_row *find_rival(rows one_case, bool gpu) {
    failure ignored;
    const problem *task = problem_named(one_case.items[0]->field[FIELD_PROBLEM], &ignored);
    if (task && task->lacks_library)
        return NULL;
    const saved_row *fastest = NULL;
    for (size_t i = 0; i < one_case.count; i++)
        if (one_case.items[i]->on_gpu == gpu && one_case.items[i]->role == SAVED_BASELINE)
            fastest = faster_row(fastest, one_case.items[i]);
    return fastest;
}

static void link_rivals(saved_run *run) {
    rows all = all_rows(run);
    groups cases = group_rows(all, run->case_fields);
    for (size_t c = 0; c < cases.count; c++) {
        rows one = cases.items[c];
        const saved_row *rivals[] = {find_rival(one, false), find_rival(one, true)};
        for (size_t i = 0; i < one.count; i++)
            run->rows[one.items[i] - run->rows].rival = rivals[one.items[i]->on_gpu];
    }
    groups_free(&cases);
    rows_free(&all);
}

bool load_run(const char *path, saved_run *run, failure *why) {
    struct stat found;
    bool is_table = stat(path, &found) == 0 && S_ISREG(found.st_mode);
    char *copy = must_strdup(path);
    for (size_t end = strlen(copy); end > 1 && copy[end - 1] == '/'; end--)
        copy[end - 1] = '\0';
    *run = (saved_run){.folder = must_strdup(is_table ? dirname(copy) : copy)};
    free(copy);

    char *table_path = is_table ? must_strdup(path) : must_format("%s/results.csv", run->folder);
    saved_table table = {0};
    bool ok = load_facts(run, why) && load_table(table_path, &table, why) &&
              read_rows(run, &table, table_path, why);
    if (ok) {
        pool_rows(run, &table);
        link_rivals(run);
        load_counters(run);
    }
    saved_table_free(&table);
    free(table_path);
    return ok;
}
