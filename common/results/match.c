#include "results/match.h"

#include <stdlib.h>
#include <string.h>

#include "results/fields.h"
#include "support/alloc.h"

typedef struct index_entry {
    text key;
    rows rows;
} index_entry;

/* Bytes match a row with no type, which a problem saved when it took nothing else. */
static bool is_left_out_of_key(const char *name, const char *value) {
    return goes_without_saying(name, value) || (same(name, "type") && same(value, "u8"));
}

static text key_of(const saved_run *run, const saved_row *row, field_set fields) {
    char *const *names = run->field_names.items;
    for (size_t field = 0; field < run->field_names.count; field++)
        if (is_left_out_of_key(names[field], row->field[field]))
            fields &= ~FIELD_BIT(field);
    /* By name, because two runs may order their columns differently. */
    text key = {0};
    while (fields) {
        int first = __builtin_ctzll(fields);
        for (field_set rest = fields; rest; rest &= rest - 1)
            if (strcmp(names[__builtin_ctzll(rest)], names[first]) < 0)
                first = __builtin_ctzll(rest);
        text_addf(&key, "%s\x1f%s\x1e", names[first], row->field[first]);
        fields &= ~FIELD_BIT(first);
    }
    return key;
}

static int order_entries(const void *a, const void *b) {
    return strcmp(text_string(&((const index_entry *)a)->key),
                  text_string(&((const index_entry *)b)->key));
}

row_index index_rows(const saved_run *run, rows from, field_set fields) {
    groups found = group_rows(from, fields);
    index_entry *entries = must_calloc(found.count, sizeof *entries);
    for (size_t i = 0; i < found.count; i++)
        entries[i] = (index_entry){key_of(run, found.items[i].items[0], fields), found.items[i]};
    qsort(entries, found.count, sizeof *entries, order_entries);
    return (row_index){found, entries};
}

void row_index_free(row_index *index) {
    for (size_t i = 0; i < index->groups.count; i++)
        text_free(&index->entries[i].key);
    free(index->entries);
    groups_free(&index->groups);
}

rows find_rows(const row_index *index, const saved_run *run, const saved_row *row,
               field_set fields) {
    index_entry wanted = {key_of(run, row, fields)};
    const index_entry *found =
        bsearch(&wanted, index->entries, index->groups.count, sizeof wanted, order_entries);
    text_free(&wanted.key);
    return found ? found->rows : (rows){0};
}
