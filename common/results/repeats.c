#include "results/repeats.h"

#include <stdlib.h>

#include "results/cells.h"
#include "support/alloc.h"
#include "timing/summary.h"

typedef struct pool {
    saved_table *table;
    rows timed;
    strings *into;
} pool;

static named_record record_of(const pool *self, size_t repeat) {
    return (named_record){&self->table->header,
                          &self->table->records[self->timed.items[repeat]->record]};
}

static void put(const pool *self, const char *column, const char *value) {
    long index = strings_find(&self->table->header, column);
    if (index < 0)
        return;
    free(self->into->items[index]);
    self->into->items[index] = must_strdup(value);
}

static void put_figures(const pool *self, const char *column, const double *values, size_t count) {
    text cell = {0};
    for (size_t i = 0; i < count; i++)
        text_addf(&cell, i ? " %.6g" : "%.6g", values[i]);
    put(self, column, text_string(&cell));
    text_free(&cell);
}

static void put_figure(const pool *self, const char *column, double value) {
    put_figures(self, column, &value, value > 0);
}

static figures gather(const pool *self, const char *column) {
    figures all = {0};
    for (size_t i = 0; i < self->timed.count; i++)
        add_figures_of(&all, record_of(self, i), column);
    return all;
}

static summary summary_of(const pool *self, const char *column) {
    figures all = gather(self, column);
    summary found = all.count ? summarise(all.items, all.count) : (summary){0};
    free(all.items);
    return found;
}

/* Keeps each piece once, such as each of a note's remarks. */
static void pool_words(const pool *self, const char *column, const char *separator) {
    strings seen = {0};
    text joined = {0};
    for (size_t i = 0; i < self->timed.count; i++) {
        strings pieces = strings_split(cell_named(record_of(self, i), column), *separator);
        for (size_t j = 0; j < pieces.count; j++)
            strings_add_once(&seen, pieces.items[j] + (*pieces.items[j] == ' '));
        strings_free(&pieces);
    }
    for (size_t i = 0; i < seen.count; i++)
        text_add_item(&joined, separator, seen.items[i]);
    put(self, column, text_string(&joined));
    text_free(&joined);
    strings_free(&seen);
}

/* Each run counts once, since a restless one takes more samples to reach a precision. */
static void pool_medians(const pool *self) {
    figures medians = {0};
    for (size_t i = 0; i < self->timed.count; i++)
        if (self->timed.items[i]->repeats > 1)
            add_figures_of(&medians, record_of(self, i), "repeats_s");
        else
            APPEND(medians.items, medians.count, self->timed.items[i]->median_s);
    double median = summarise(medians.items, medians.count).median;
    put_figures(self, "repeats_s", medians.items, medians.count);
    put_figure(self, "median_s", median);
    put_figure(self, "gb_per_s", self->timed.items[0]->work / median / 1e9);
    free(medians.items);
}

static void pool_samples(const pool *self) {
    double count = 0;
    for (size_t i = 0; i < self->timed.count; i++)
        count += self->timed.items[i]->sample_count;
    put_figure(self, "samples", count);
    put_figure(self, "min_s", summary_of(self, "min_s").min);
    put_figure(self, "q1_s", summary_of(self, "q1_s").median);
    put_figure(self, "q3_s", summary_of(self, "q3_s").median);
    figures samples = gather(self, "samples_s");
    put_figures(self, "samples_s", samples.items, samples.count);
    free(samples.items);
}

static void add_column(saved_table *table, const char *name) {
    if (strings_find(&table->header, name) >= 0)
        return;
    strings_add(&table->header, name);
    for (strings *record = table->records; record < table->records + table->count; record++)
        if (record->count < table->header.count)
            strings_add(record, "");
}

size_t pool_repeats(saved_table *table, rows repeats) {
    for (size_t i = 0; i < repeats.count; i++)
        if (row_failed(repeats.items[i]))
            return repeats.items[i]->record;
    pool self = {table};
    for (size_t i = 0; i < repeats.count; i++)
        if (repeats.items[i]->ok)
            rows_add(&self.timed, repeats.items[i]);
    size_t place = (self.timed.count ? self.timed : repeats).items[0]->record;
    if (self.timed.count > 1) {
        add_column(table, "repeats_s");
        self.into = &table->records[place];
        pool_medians(&self);
        pool_samples(&self);
        put_figure(&self, "of_ceiling", summary_of(&self, "of_ceiling").median);
        put_figure(&self, "gpu_mhz", summary_of(&self, "gpu_mhz").min);
        pool_words(&self, "note", "; ");
        pool_words(&self, "throttle", " ");
    }
    rows_free(&self.timed);
    return place;
}
