#include "results/load_table.h"

#include <stdlib.h>
#include <string.h>

#include "results/csv.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/numbers.h"

static const char *skip_preamble(const char *c) {
    if (starts_with(c, "\xef\xbb\xbf"))
        c += 3;
    if (starts_with(c, "sep="))
        c += strcspn(c, "\r\n");
    return c + strspn(c, "\r\n");
}

static bool is_blank(const strings *record) {
    for (size_t i = 0; i < record->count; i++)
        if (*record->items[i])
            return false;
    return true;
}

/* Some spreadsheets end the file without a line end. Such a record is whole if every cell is
 * there, unless the last is a figure that we use, which could have lost digits. */
static bool looks_whole(const strings *header, const strings *record) {
    const char *last = header->items[header->count - 1];
    bool is_time = ends_with(last, "_s") && !same(last, "samples_s");
    return record->count >= header->count && !is_time && !same(last, "bytes") && !same(last, "n");
}

static void read_records(const char *cursor, saved_table *table) {
    const char *first_separator = cursor + strcspn(cursor, ",;\t\r\n");
    char separator = ',';
    if (*first_separator == ';' || *first_separator == '\t')
        separator = *first_separator;
    csv_read_record(&cursor, separator, &table->header);
    while (*cursor) {
        strings record = {0};
        bool ended = csv_read_record(&cursor, separator, &record);
        table->cut_off = !ended && !is_blank(&record) && !looks_whole(&table->header, &record);
        if (table->cut_off || is_blank(&record)) {
            strings_free(&record);
            continue;
        }
        while (record.count < table->header.count)
            strings_add(&record, "");
        APPEND(table->records, table->count, record);
    }
}

bool load_table(const char *path, saved_table *table, failure *why) {
    *table = (saved_table){0};
    text contents = {0};
    bool ok = read_file(path, &contents, why);
    const char *start = text_string(&contents);
    if (ok && (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff")))
        ok = fail(why, "%s is in UTF-16; save it as CSV in UTF-8", path);
    if (ok && !*skip_preamble(start))
        ok = fail(why, "%s is empty", path);
    if (ok)
        read_records(skip_preamble(start), table);
    text_free(&contents);
    return ok;
}

void saved_table_free(saved_table *table) {
    strings_free(&table->header);
    for (size_t i = 0; i < table->count; i++)
        strings_free(&table->records[i]);
    free(table->records);
    *table = (saved_table){0};
}

bool read_saved_real(const char *cell, double *value) {
    const char *comma = strchr(cell, ',');
    if (!comma)
        return parse_real(cell, value);
    char *pointed = must_strdup(cell);
    pointed[comma - cell] = '.';
    bool ok = parse_real(pointed, value);
    free(pointed);
    return ok;
}

/* Digits in threes after the first group, with one kind of mark between them. */
static bool read_grouped(const char *cell, double *value) {
    static const char digits[] = "0123456789";
    size_t lead = strspn(cell, digits);
    char mark = cell[lead];
    if (lead < 1 || lead > 3 || !mark || !strchr(",.' ", mark))
        return false;
    *value = 0;
    for (const char *c = cell; *c; c++) {
        if (*c >= '0' && *c <= '9')
            *value = *value * 10 + (*c - '0');
        else if (*c != mark || strspn(c + 1, digits) != 3)
            return false;
    }
    return true;
}

bool read_saved_whole(const char *cell, double *value) {
    return (read_grouped(cell, value) || read_saved_real(cell, value)) && *value >= 0 &&
           *value < 0x1p64;
}
