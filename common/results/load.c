#include "results/load.h"

#include <inttypes.h>
#include <libgen.h>
#include <math.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "results/facts.h"
#include "results/load_table.h"
#include "results/record.h"
#include "results/rows.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/numbers.h"

static const char FIXED_NAMES[] = "problem,rung,data,n,cache,scope";
static const char REQUIRED_NAMES[] = "problem,rung,n,status,median_s,bytes";
static const char FIGURE_NAMES[] = "role,seed,status,detail,note,samples,median_s,min_s,q1_s,q3_s,"
                                   "samples_s,bytes,unit,gb_per_s,of_ceiling,scratch_bytes,"
                                   "gpu_mhz,throttle";

static bool is_listed(const char *list, const char *name) {
    strings names = strings_split(list, ',');
    bool found = strings_find(&names, name) >= 0;
    strings_free(&names);
    return found;
}

const char *machine_fact(const saved_run *run, const char *key) {
    long index = strings_find(&run->keys, key);
    return index < 0 ? "" : run->values.items[index];
}

const char *hardware_name(const saved_run *run, bool gpu) {
    const char *name = machine_fact(run, gpu ? "gpu" : "cpu");
    return starts_with(name, "none") ? "" : name;
}

static bool load_machine(saved_run *run, failure *why) {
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

/* For a table without machine.txt: every rung of a problem has its parameters, but not its knobs.
 */
static bool looks_like_knob(const saved_table *table, size_t column) {
    long problem = strings_find(&table->header, "problem");
    for (size_t i = 1; i < table->count; i++) {
        char **before = table->records[i - 1].items, **here = table->records[i].items;
        if (same(before[problem], here[problem]) && !*before[column] != !*here[column])
            return true;
    }
    return is_listed("block,items,threads", table->header.items[column]);
}

static void add_fields(saved_run *run, const saved_table *table, bool knobs) {
    const char *key = knobs ? "knob_columns" : "parameter_columns";
    strings declared = strings_split(machine_fact(run, key), ',');
    for (size_t i = 0; i < declared.count; i++)
        if (strings_find(&table->header, declared.items[i]) >= 0)
            strings_add_once(&run->field_names, declared.items[i]);
    strings_free(&declared);
    if (strings_find(&run->keys, key) >= 0)
        return;
    for (size_t i = 0; i < table->header.count; i++) {
        const char *name = table->header.items[i];
        if (*name && !is_listed(FIGURE_NAMES, name) && looks_like_knob(table, i) == knobs)
            strings_add_once(&run->field_names, name);
    }
}

static bool name_fields(saved_run *run, const saved_table *table, const char *path, failure *why) {
    strings required = strings_split(REQUIRED_NAMES, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < required.count; i++)
        ok = strings_find(&table->header, required.items[i]) >= 0 ||
             fail(why, "%s has no column '%s', so it is not a table of results", path,
                  required.items[i]);
    strings_free(&required);
    if (!ok)
        return false;
    run->field_names = strings_split(FIXED_NAMES, ',');
    add_fields(run, table, false);
    run->first_knob = run->field_names.count;
    add_fields(run, table, true);
    if (run->field_names.count >= MOST_FIELDS)
        return fail(why, "%s has more than %d parameters and knobs", path,
                    MOST_FIELDS - FIXED_FIELDS - 1);
    run->case_fields = (FIELD_BIT(run->first_knob) - 1) & ~FIELD_BIT(FIELD_RUNG);
    run->knob_fields = FIELD_BIT(run->field_names.count) - FIELD_BIT(run->first_knob);
    return true;
}

static int order_strings(const void *a, const void *b) {
    return strcmp(a, b);
}

static const char *pooled(saved_run *run, const char *string) {
    if (!*string)
        return "";
    char **found = tfind(string, &run->pool, order_strings);
    if (found)
        return *found;
    char *copy = must_strdup(string);
    tsearch(copy, &run->pool, order_strings);
    return copy;
}

typedef struct named_record {
    const strings *header, *cells;
} named_record;

static const char *cell(named_record line, const char *name) {
    long column = strings_find(line.header, name);
    return column < 0 ? "" : line.cells->items[column];
}

static double figure(named_record line, const char *name, double otherwise) {
    double value;
    bool sane = read_saved_real(cell(line, name), &value) && value > 1e-15 && value < 1e15;
    return sane ? value : otherwise;
}

static saved_role read_role(const char *role, const char *rung) {
    if (*role ? same(role, "ceiling") : ends_with(rung, "/ceiling"))
        return SAVED_CEILING;
    if (*role ? same(role, "baseline")
              : is_listed("gpu/cub,gpu/thrust,gpu/thrust-cached,cpu/std-par", rung))
        return SAVED_BASELINE;
    return SAVED_RUNG;
}

static bool read_figures(named_record line, saved_row *row) {
    row->median_s = figure(line, "median_s", 0);
    row->q1_s = fmin(figure(line, "q1_s", row->median_s), row->median_s);
    row->q3_s = fmax(figure(line, "q3_s", row->median_s), row->median_s);
    row->min_s = fmin(figure(line, "min_s", row->q1_s), row->q1_s);
    row->sample_count = figure(line, "samples", 0);
    row->of_ceiling = figure(line, "of_ceiling", 0);
    return row->median_s > 0 && read_saved_whole(cell(line, "bytes"), &row->work);
}

static bool add_row(saved_run *run, named_record line) {
    const char *rung = cell(line, "rung"), *status = cell(line, "status");
    saved_row row = {.status = pooled(run, status),
                     .detail = pooled(run, cell(line, "detail")),
                     .note = pooled(run, cell(line, "note")),
                     .throttle = pooled(run, cell(line, "throttle")),
                     .seed = pooled(run, cell(line, "seed")),
                     .role = read_role(cell(line, "role"), rung),
                     .ok = same(status, "ok"),
                     .on_gpu = starts_with(rung, "gpu/"),
                     .counts_operations = same(cell(line, "unit"), "op")};
    double n;
    if (!*cell(line, "problem") || !*rung || !*status || !read_saved_whole(cell(line, "n"), &n) ||
        (row.ok && !read_figures(line, &row)))
        return false;
    row.n = (uint64_t)n;
    row.field = must_calloc(run->field_names.count, sizeof *row.field);
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, row.n);
    for (size_t i = 0; i < run->field_names.count; i++)
        row.field[i] = pooled(run, i == FIELD_N ? digits : cell(line, run->field_names.items[i]));
    APPEND(run->rows, run->row_count, row);
    return true;
}

static void add_rows(saved_run *run, const saved_table *table, const char *path) {
    size_t unreadable = 0, first = 0;
    for (size_t i = 0; i < table->count; i++)
        if (!add_row(run, (named_record){&table->header, &table->records[i]}) && !unreadable++)
            first = i + 2;
    if (unreadable)
        APPEND(run->warnings.items, run->warnings.count,
               must_format("%s: left out %zu unreadable row%s, starting at row %zu", path,
                           unreadable, unreadable == 1 ? "" : "s", first));
    if (table->cut_off)
        APPEND(run->warnings.items, run->warnings.count,
               must_format("%s: left out the last row, which was cut off", path));
}

static const saved_row *find_rival(rows one_case, bool gpu) {
    const saved_row *cub = NULL, *baseline = NULL;
    for (size_t i = 0; i < one_case.count; i++) {
        const saved_row *row = one_case.items[i];
        if (row->on_gpu == gpu && same(row->field[FIELD_RUNG], "gpu/cub"))
            cub = faster_row(cub, row);
        if (row->on_gpu == gpu && row->role == SAVED_BASELINE)
            baseline = faster_row(baseline, row);
    }
    return cub ? cub : baseline;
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
    bool ok = load_machine(run, why) && load_table(table_path, &table, why) &&
              name_fields(run, &table, table_path, why);
    if (ok) {
        add_rows(run, &table, table_path);
        link_rivals(run);
    }
    saved_table_free(&table);
    free(table_path);
    return ok;
}

void saved_run_free(saved_run *run) {
    for (size_t i = 0; i < run->row_count; i++)
        free(run->rows[i].field);
    free(run->rows);
    free(run->folder);
    strings_free(&run->keys);
    strings_free(&run->values);
    strings_free(&run->field_names);
    strings_free(&run->warnings);
    tdestroy(run->pool, free);
    *run = (saved_run){0};
}
