#include "results/fields.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "results/cells.h"

static const char FIXED_NAMES[] = "problem,rung,data,n,cache,scope";
static const char REQUIRED_NAMES[] = "problem,rung,n,status,median_s,bytes";
static const char FIGURE_NAMES[] = "role,seed,status,detail,note,samples,median_s,min_s,q1_s,q3_s,"
                                   "samples_s,repeats_s,bytes,unit,gb_per_s,of_ceiling,"
                                   "scratch_bytes,gpu_mhz,throttle";

static bool is_listed(const char *list, const char *name) {
    strings names = strings_split(list, ',');
    bool found = strings_find(&names, name) >= 0;
    strings_free(&names);
    return found;
}

/* Without machine.txt: every rung of a problem has its parameters, but not its knobs. */
static bool looks_like_knob(const saved_table *table, size_t column) {
    long problem = strings_find(&table->header, "problem");
    for (size_t i = 1; i < table->count; i++) {
        char **before = table->records[i - 1].items, **here = table->records[i].items;
        if (same(before[problem], here[problem]) && !*before[column] != !*here[column])
            return true;
    }
    return is_listed("block,items,threads", table->header.items[column]);
}

static bool has_offsets(const saved_table *table) {
    long column = strings_find(&table->header, "offset");
    char mark = decimal_mark_of(table);
    short_text room;
    for (size_t i = 0; column >= 0 && i < table->count; i++)
        if (!goes_without_saying("offset",
                                 plain_spelling(table->records[i].items[column], mark, &room)))
            return true;
    return false;
}

static void add_field(saved_run *run, const saved_table *table, const char *name) {
    if (*name && !same(name, "offset") && strings_find(&table->header, name) >= 0)
        strings_add_once(&run->field_names, name);
}

static void add_fields(saved_run *run, const saved_table *table, bool knobs) {
    const char *key = knobs ? "knob_columns" : "parameter_columns";
    strings declared = strings_split(machine_fact(run, key), ',');
    for (size_t i = 0; i < declared.count; i++)
        add_field(run, table, declared.items[i]);
    strings_free(&declared);
    if (strings_find(&run->keys, key) >= 0)
        return;
    for (size_t i = 0; i < table->header.count; i++) {
        const char *name = table->header.items[i];
        if (!is_listed(FIGURE_NAMES, name) && looks_like_knob(table, i) == knobs)
            add_field(run, table, name);
    }
}

bool name_fields(saved_run *run, const saved_table *table, const char *path, failure *why) {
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
    if (has_offsets(table))
        strings_add(&run->field_names, "offset");
    run->first_knob = run->field_names.count;
    add_fields(run, table, true);
    if (run->field_names.count >= MOST_FIELDS)
        return fail(why, "%s has more than %d parameters and knobs", path,
                    MOST_FIELDS - FIXED_FIELDS - 1);
    run->case_fields = (FIELD_BIT(run->first_knob) - 1) & ~FIELD_BIT(FIELD_RUNG);
    run->knob_fields = FIELD_BIT(run->field_names.count) - FIELD_BIT(run->first_knob);
    return true;
}

char decimal_mark_of(const saved_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        named_record line = {&table->header, &table->records[i]};
        const char *mark = strpbrk(cell_named(line, "median_s"), ".,");
        if (mark)
            return *mark;
    }
    return '.';
}

const char *plain_spelling(const char *cell, char decimal_mark, short_text *room) {
    if (same(cell, "NA") || same(cell, "NaN"))
        return "";
    /* Plain digits are kept, since a double cannot hold all 64-bit numbers. */
    const char *unsigned_part = cell + (*cell == '-');
    if (!unsigned_part[strspn(unsigned_part, "0123456789")] || strpbrk(cell, "xX"))
        return cell;
    double value;
    bool may_be_grouped = *cell != '0' && !strchr(cell, decimal_mark) && *cell != '-';
    /* Where the decimal mark is a comma, a value with a point was left as text. */
    if (decimal_mark == ',' && parse_real(cell, &value))
        may_be_grouped = false;
    if (!(may_be_grouped ? read_saved_whole(cell, &value) : read_saved_real(cell, &value)))
        return cell;
    /* A spreadsheet keeps fifteen digits, and pandas may misread the seventeenth. */
    bool is_whole = value == floor(value) && fabs(value) < 0x1p64;
    snprintf(room->chars, sizeof room->chars, is_whole ? "%.0f" : "%.15g", value);
    return room->chars;
}

bool goes_without_saying(const char *field, const char *value) {
    return !*value || (same(value, "0") && same(field, "offset"));
}
