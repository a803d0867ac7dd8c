#include "results/load_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "results/csv.h"
#include "support/alloc.h"
#include "support/delimited.h"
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

/* Two stray quotes can make one well-formed cell of all the rows between them. */
static bool swallows_a_row(const strings *record, char separator, size_t width) {
    size_t separators = 0;
    for (size_t i = 0; i < record->count; i++)
        for (const char *c = strpbrk(record->items[i], "\r\n") ? record->items[i] : ""; *c; c++)
            separators += *c == separator;
    return separators && separators + record->count >= 2 * width - 1;
}

/* Returns where a stray quote spoils the table, or null. */
static const char *read_records(const char *at, saved_table *table) {
    const char *first_separator = at + strcspn(at, ",;\t\r\n");
    char separator = ',';
    if (*first_separator == ';' || *first_separator == '\t')
        separator = *first_separator;
    const char *stray = csv_next_record(&at, separator, &table->header).stray_quote;
    while (*at && !stray) {
        const char *start = at;
        strings record = {0};
        csv_record found = csv_next_record(&at, separator, &record);
        table->cut_off =
            !found.ended && !is_blank(&record) &&
            (found.stray_quote ? !strpbrk(start, "\r\n") : !looks_whole(&table->header, &record));
        if (!table->cut_off)
            stray =
                swallows_a_row(&record, separator, table->header.count) ? start : found.stray_quote;
        if (table->cut_off || is_blank(&record)) {
            strings_free(&record);
            continue;
        }
        while (record.count < table->header.count)
            strings_add(&record, "");
        APPEND(table->records, table->count, record);
    }
    return stray;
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
    const char *stray = ok ? read_records(skip_preamble(start), table) : NULL;
    if (stray)
        ok = fail(why, "%s: line %" PRIu64 " has a stray quote", path, line_number(start, stray));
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

bool read_saved_real(const char *written, double *value) {
    const char *comma = strchr(written, ',');
    if (!comma)
        return parse_real(written, value);
    char *pointed = must_strdup(written);
    pointed[comma - written] = '.';
    bool ok = parse_real(pointed, value);
    free(pointed);
    return ok;
}

/* Digits in threes after the first group, with one kind of mark between them. */
static bool read_grouped(const char *written, double *value) {
    static const char digits[] = "0123456789";
    size_t lead = strspn(written, digits);
    char mark = written[lead];
    if (lead < 1 || lead > 3 || !mark || !strchr(",.' ", mark))
        return false;
    *value = 0;
    for (const char *c = written; *c; c++) {
        if (*c >= '0' && *c <= '9')
            *value = *value * 10 + (*c - '0');
        else if (*c != mark || strspn(c + 1, digits) != 3)
            return false;
    }
    return true;
}

bool read_saved_whole(const char *written, double *value) {
    return (read_grouped(written, value) || read_saved_real(written, value)) && *value >= 0 &&
           *value < 0x1p64;
}
