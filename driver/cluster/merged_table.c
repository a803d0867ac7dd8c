#include "driver/cluster/merged_table.h"

#include <stdlib.h>

#include "results/repeats.h"
#include "support/alloc.h"

/* Where a record comes from. */
typedef struct origin {
    size_t place; /* of its case in the whole plan, from 1; 0 in a part that is not a shard */
    size_t part, record;
} origin;

typedef struct origins {
    origin *items;
    size_t count;
} origins;

/* `shard_cases` has a word PLACE:ROWS for each of the shard's cases. */
static void add_origins(origins *list, const parts *all, size_t index) {
    char *next = (char *)machine_fact(&all->items[index].run, "shard_cases");
    size_t place = 0, rows_left = 0;
    for (size_t i = 0; i < all->items[index].table.count; i++) {
        if (!rows_left && *next) {
            place = strtoull(next, &next, 10);
            rows_left = *next == ':' ? strtoull(next + 1, &next, 10) : 0;
        }
        rows_left -= rows_left > 0;
        APPEND(list->items, list->count, (origin){place, index, i});
    }
}

static int by_origin(const void *left, const void *right) {
    const origin *a = left, *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    if (a->part != b->part)
        return a->part < b->part ? -1 : 1;
    return a->record < b->record ? -1 : 1;
}

/* Parts that were saved by other builds, or with plugins, may have other columns. */
static strings take_record(part *from, size_t index, const strings *header) {
    const strings *own = &from->table.header;
    strings *cells = &from->table.records[index], taken = {0};
    for (size_t i = 0; i < header->count; i++) {
        bool in_place = i < own->count && same(own->items[i], header->items[i]);
        long column = in_place ? (long)i : strings_find(own, header->items[i]);
        APPEND(taken.items, taken.count, column < 0 ? must_strdup("") : cells->items[column]);
        if (column >= 0)
            cells->items[column] = NULL;
    }
    strings_free(cells);
    return taken;
}

static origins join_tables(parts *all, saved_table *joined) {
    origins from = {0};
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = 0; j < all->items[i].table.header.count; j++)
            strings_add_once(&joined->header, all->items[i].table.header.items[j]);
        add_origins(&from, all, i);
    }
    if (from.items)
        qsort(from.items, from.count, sizeof *from.items, by_origin);
    for (size_t i = 0; i < from.count; i++)
        APPEND(joined->records, joined->count,
               take_record(&all->items[from.items[i].part], from.items[i].record, &joined->header));
    return from;
}

char *columns_in_any_part(const parts *all, const char *key) {
    strings names = {0};
    text list = {0};
    for (size_t i = 0; i < all->count; i++) {
        strings own = strings_split(machine_fact(&all->items[i].run, key), ',');
        for (size_t j = 0; j < own.count; j++)
            strings_add_once(&names, own.items[j]);
        strings_free(&own);
    }
    for (size_t i = 0; i < names.count; i++)
        text_add_item(&list, ",", names.items[i]);
    strings_free(&names);
    return list.chars ? list.chars : must_strdup("");
}

typedef struct matching {
    const saved_run *run;
    const origin *from;
    bool same_plan;
    rows *sets; /* the repeats of each of one rung's rows in one case */
    size_t count;
} matching;

static size_t part_of(const matching *self, const saved_row *row) {
    return self->from[row->record].part;
}

static bool join_same_setting(const matching *self, const saved_row *row) {
    for (rows *set = self->sets; set < self->sets + self->count; set++) {
        const saved_row *pair[] = {set->items[0], row};
        if (!differing_fields(self->run, (rows){pair, 2})) {
            rows_add(set, row);
            return true;
        }
    }
    return false;
}

/* With one plan, a setting that an earlier repeat lacks is a race that another value won. */
static bool join_same_race(const matching *self, const saved_row *row) {
    for (rows *set = self->sets; self->same_plan && set < self->sets + self->count; set++)
        if (part_of(self, set->items[set->count - 1]) != part_of(self, row)) {
            rows_add(set, row);
            return true;
        }
    return false;
}

static void match_settings(matching *self, rows settings) {
    for (size_t first = 0, end = 0; first < settings.count; first = end) {
        size_t origin_part = part_of(self, settings.items[first]);
        rows unmatched = {0};
        for (; end < settings.count && part_of(self, settings.items[end]) == origin_part; end++)
            if (!join_same_setting(self, settings.items[end]))
                rows_add(&unmatched, settings.items[end]);
        for (size_t i = 0; i < unmatched.count; i++)
            if (!join_same_setting(self, unmatched.items[i]) &&
                !join_same_race(self, unmatched.items[i])) {
                APPEND(self->sets, self->count, (rows){0});
                rows_add(&self->sets[self->count - 1], unmatched.items[i]);
            }
        rows_free(&unmatched);
    }
}

/* Leaves the pooled record where the first repeat was, and empties the others. */
static void pool_set(merged_table *merged, rows set) {
    size_t pooled = pool_repeats(&merged->table, set);
    strings *records = merged->table.records, kept = records[pooled];
    records[pooled] = (strings){0};
    for (size_t i = 0; i < set.count; i++)
        strings_free(&records[set.items[i]->record]);
    records[set.items[0]->record] = kept;
    merged->pooled++;
}

static void pool_each_rung(merged_table *merged, const saved_run *run, const origin *from,
                           bool same_plan) {
    rows all = all_rows(run);
    groups rungs = group_rows(all, run->case_fields | FIELD_BIT(FIELD_RUNG));
    for (size_t i = 0; i < rungs.count; i++) {
        matching found = {run, from, same_plan};
        match_settings(&found, rungs.items[i]);
        for (size_t j = 0; j < found.count; j++) {
            if (found.sets[j].count > 1)
                pool_set(merged, found.sets[j]);
            rows_free(&found.sets[j]);
        }
        free(found.sets);
    }
    groups_free(&rungs);
    rows_free(&all);
    size_t kept = 0;
    for (size_t i = 0; i < merged->table.count; i++)
        if (merged->table.records[i].count)
            merged->table.records[kept++] = merged->table.records[i];
    merged->table.count = kept;
}

static bool pool_results(const parts *all, merged_table *merged, origins from, failure *why) {
    static const char *const keys[] = {"parameter_columns", "knob_columns"};
    saved_run run = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        strings_add(&run.keys, keys[i]);
        APPEND(run.values.items, run.values.count, columns_in_any_part(all, keys[i]));
    }
    bool ok = read_rows(&run, &merged->table, all->items[0].run.folder, why);
    for (size_t i = 0; ok && i < from.count; i++)
        ok = (i < run.row_count && run.rows[i].record == i) ||
             fail(why, "row %zu of %s/results.csv cannot be read", from.items[i].record + 2,
                  all->items[from.items[i].part].run.folder);
    if (ok && from.count)
        pool_each_rung(merged, &run, from.items, !part_that_differs(all, "plan"));
    saved_run_free(&run);
    return ok;
}

bool merge_tables(parts *all, merged_table *merged, failure *why) {
    origins from = join_tables(all, &merged->table);
    bool ok = all->kind != &RESULTS_TABLE || pool_results(all, merged, from, why);
    free(from.items);
    return ok;
}
