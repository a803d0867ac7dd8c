#include "driver/profile/save.h"

#include <stdlib.h>

#include "driver/output/columns.h"
#include "results/cells.h"
#include "results/counter_table.h"
#include "results/csv.h"
#include "results/fields.h"
#include "support/alloc.h"
#include "support/files.h"

bool counter_file_open(counter_file *self, const char *folder, failure *why) {
    *self = (counter_file){must_format("%s/" COUNTERS_FILE, folder)};
    strings all = result_columns();
    for (size_t i = 0; i < all.count && !same(all.items[i], "status"); i++)
        strings_add(&self->identity, all.items[i]);
    strings_free(&all);
    return !path_exists(self->path) ||
           (load_table(self->path, &self->table, why) &&
            (strings_find(&self->table.header, "rung") >= 0 ||
             fail(why, "%s has no column 'rung', so it is not a table of counters", self->path)));
}

/* The cells of results.csv as far as its `detail`, and then the counters. */
static void make_record(const planned_case *planned, const case_report *report, size_t index,
                        strings *columns, strings *cells) {
    const outcome *result = &report->outcomes[index];
    strings timed_columns = result_columns(), timed_cells = {0};
    text timed = {0};
    add_result_record(&timed, &timed_columns, planned, report,
                      &(row){&planned->contenders[index], result});
    csv_read_record(&(const char *){timed.chars}, ',', &timed_cells);
    for (long i = 0; i <= strings_find(&timed_columns, "detail"); i++) {
        strings_add(columns, timed_columns.items[i]);
        strings_add(cells, timed_cells.items[i]);
    }
    counters none;
    clear_counters(&none, false, 0);
    add_counter_columns(columns);
    add_counter_cells(cells, result->status == VERDICT_OK ? &result->counted : &none);
    text_free(&timed);
    strings_free(&timed_cells);
    strings_free(&timed_columns);
}

static bool counted_the_same(const counter_file *self, named_record a, named_record b) {
    for (size_t i = 0; i < self->identity.count; i++) {
        short_text room_a, room_b;
        const char *name = self->identity.items[i];
        if (!same(plain_spelling(cell_named(a, name), '.', &room_a),
                  plain_spelling(cell_named(b, name), '.', &room_b)))
            return false;
    }
    return true;
}

static void put_record(counter_file *self, named_record fresh) {
    saved_table *table = &self->table;
    size_t width = table->header.count;
    for (size_t i = 0; i < fresh.header->count; i++)
        strings_add_once(&table->header, fresh.header->items[i]);
    for (size_t i = 0; table->header.count > width && i < table->count; i++)
        while (table->records[i].count < table->header.count)
            strings_add(&table->records[i], "");

    size_t place = 0;
    while (place < table->count &&
           !counted_the_same(self, fresh, (named_record){&table->header, &table->records[place]}))
        place++;
    if (place == table->count)
        APPEND(table->records, table->count, (strings){0});
    strings_free(&table->records[place]);
    for (size_t i = 0; i < table->header.count; i++)
        strings_add(&table->records[place], cell_named(fresh, table->header.items[i]));
}

bool counter_file_add(counter_file *self, const planned_case *planned, const case_report *report,
                      failure *why) {
    for (size_t i = 0; i < planned->count; i++) {
        if (report->outcomes[i].status == VERDICT_SKIPPED)
            continue;
        strings columns = {0}, cells = {0};
        make_record(planned, report, i, &columns, &cells);
        put_record(self, (named_record){&columns, &cells});
        strings_free(&columns);
        strings_free(&cells);
    }
    text whole = {0};
    csv_add_record(&whole, &self->table.header);
    for (size_t i = 0; i < self->table.count; i++)
        csv_add_record(&whole, &self->table.records[i]);
    bool ok = !self->table.count || write_file(self->path, whole.chars, whole.length, why);
    text_free(&whole);
    return ok;
}

void counter_file_free(counter_file *self) {
    free(self->path);
    saved_table_free(&self->table);
    strings_free(&self->identity);
}
