#include "results/rows.h"

#include <stdlib.h>

#include "support/alloc.h"
#include "support/numbers.h"

rows all_rows(const saved_run *run) {
    rows all = {0};
    for (size_t i = 0; i < run->row_count; i++)
        rows_add(&all, &run->rows[i]);
    return all;
}

void rows_add(rows *list, const saved_row *row) {
    APPEND(list->items, list->count, row);
}

void rows_add_all(rows *list, rows more) {
    for (size_t i = 0; i < more.count; i++)
        rows_add(list, more.items[i]);
}

void rows_free(rows *list) {
    free(list->items);
    *list = (rows){0};
}

rows on_side(rows from, bool gpu) {
    rows kept = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->on_gpu == gpu)
            rows_add(&kept, from.items[i]);
    return kept;
}

rows timed_on_side(rows from, bool gpu) {
    rows kept = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->ok && from.items[i]->on_gpu == gpu)
            rows_add(&kept, from.items[i]);
    return kept;
}

static int order_addresses(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

/* A run keeps each string once, so equal fields have equal addresses. */
static int order_fields(const saved_row *a, const saved_row *b, field_set fields) {
    for (; fields; fields &= fields - 1) {
        int field = __builtin_ctzll(fields);
        if (a->field[field] != b->field[field])
            return order_addresses(a->field[field], b->field[field]);
    }
    return 0;
}

static int order_rows(const void *left, const void *right, void *fields) {
    const saved_row *a = *(const saved_row *const *)left, *b = *(const saved_row *const *)right;
    int order = order_fields(a, b, *(const field_set *)fields);
    return order ? order : order_addresses(a, b);
}

static int order_groups(const void *a, const void *b) {
    return order_addresses(((const rows *)a)->items[0], ((const rows *)b)->items[0]);
}

groups group_rows(rows from, field_set fields) {
    groups found = {0};
    for (size_t i = 0; i < from.count; i++)
        rows_add(&found.storage, from.items[i]);
    const saved_row **sorted = found.storage.items;
    if (!sorted)
        return found;
    qsort_r(sorted, from.count, sizeof(const saved_row *), order_rows, &fields);
    for (size_t start = 0, end = 1; start < from.count; start = end++) {
        while (end < from.count && order_fields(sorted[start], sorted[end], fields) == 0)
            end++;
        APPEND(found.items, found.count, (rows){sorted + start, end - start});
    }
    if (found.items)
        qsort(found.items, found.count, sizeof *found.items, order_groups);
    return found;
}

void groups_free(groups *list) {
    free(list->items);
    rows_free(&list->storage);
    *list = (groups){0};
}

field_set differing_fields(const saved_run *run, rows from) {
    field_set differing = 0;
    for (size_t i = 1; i < from.count; i++)
        for (size_t field = 0; field < run->field_names.count; field++)
            if (from.items[i]->field[field] != from.items[0]->field[field])
                differing |= FIELD_BIT(field);
    return differing;
}

const saved_row *faster_row(const saved_row *a, const saved_row *b) {
    if (!a || !a->ok)
        return b && b->ok ? b : NULL;
    return b && b->ok && b->median_s < a->median_s ? b : a;
}

const saved_row *fastest_row(rows from) {
    const saved_row *best = NULL;
    for (size_t i = 0; i < from.count; i++)
        best = faster_row(best, from.items[i]);
    return best;
}

bool row_failed(const saved_row *row) {
    return !row->ok && !same(row->status, "skipped");
}

double rated_amount(const saved_row *row) {
    return row->rates_elements ? (double)row->n : row->work;
}

double throughput_of(const saved_row *row) {
    return rated_amount(row) / row->median_s / 1e9;
}

const char *throughput_unit(const saved_row *row) {
    return row->rates_elements ? "Gelem/s" : row->counts_operations ? "Gop/s" : "GB/s";
}

void describe_fields(text *out, const saved_run *run, const saved_row *row, field_set fields) {
    const char *comma = "";
    for (size_t field = 0; field < run->field_names.count; field++) {
        const char *value = row->field[field];
        if (!(fields & FIELD_BIT(field)) || !*value)
            continue;
        text_add(out, comma);
        comma = ", ";
        if (field == FIELD_N)
            text_addf(out, "n = %s", format_count(row->n).chars);
        else if (field == FIELD_CACHE)
            text_addf(out, "%s cache", value);
        else if (field == FIELD_SCOPE)
            text_addf(out, "%s time", value);
        else if (field < FIXED_FIELDS)
            text_add(out, value);
        else
            text_addf(out, "%s %s", run->field_names.items[field], value);
    }
}
