#include "results/benchmark_json.h"

#include <stdlib.h>
#include <string.h>

#include "results/cells.h"
#include "results/facts.h"
#include "results/fields.h"
#include "results/load_table.h"
#include "results/record.h"
#include "support/alloc.h"
#include "support/utf8.h"
#include "timing/summary.h"

static void add_string(text *out, const char *string) {
    text_add(out, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c;) {
        size_t length = utf8_read((const char *)c, UTF8_LONGEST).length;
        if (!length || *c < ' ' || *c == '"' || *c == '\\')
            text_addf(out, "\\u%04x", *c);
        else
            text_add_bytes(out, (const char *)c, length);
        c += length ? length : 1;
    }
    text_add(out, "\"");
}

static void add_context(text *out, const text *machine) {
    strings keys = {0}, values = {0};
    read_facts(machine, &keys, &values);
    text_add(out, "{\n\"context\": {\"executable\": \"rungs\"");
    for (size_t i = 0; i < keys.count; i++) {
        text_add(out, ",\n  ");
        add_string(out, keys.items[i]);
        text_add(out, ": ");
        add_string(out, values.items[i]);
    }
    text_add(out, "},\n");
    strings_free(&keys);
    strings_free(&values);
}

static const char *cell(const saved_table *table, const strings *row, const char *column) {
    return cell_named((named_record){&table->header, row}, column);
}

/* Everything before `status` says what was measured. A ceiling's winning method is left out, so
 * that two runs' names match. */
static char *name_of(const saved_table *table, const strings *row) {
    text name = {0};
    text_addf(&name, "%s/%s", cell(table, row, "problem"), cell(table, row, "rung"));
    for (long i = strings_find(&table->header, "data"); i < strings_find(&table->header, "status");
         i++)
        if (!goes_without_saying(table->header.items[i], row->items[i]) &&
            !same(table->header.items[i], "seed") &&
            !(same(table->header.items[i], "method") && same(cell(table, row, "role"), "ceiling")))
            text_addf(&name, "/%s:%s", table->header.items[i], row->items[i]);
    return name.chars;
}

static void add_entry(text *out, const char *name, const char *suffix, const char *kind,
                      size_t repetitions, double seconds) {
    char *full_name = must_format("%s%s", name, suffix);
    text_add(out, out->chars[out->length - 1] == '[' ? "\n{\"name\":" : ",\n{\"name\":");
    add_string(out, full_name);
    text_add(out, ",\"run_name\":");
    add_string(out, name);
    /* Times are manual, so both of the schema's clocks show the same figure. */
    text_addf(out,
              ",%s,\"repetitions\":%zu,\"threads\":1,\"iterations\":1,\"real_time\":%.6g,"
              "\"cpu_time\":%.6g,\"time_unit\":\"us\"}",
              kind, repetitions, 1e6 * seconds, 1e6 * seconds);
    free(full_name);
}

static void add_benchmark(text *out, const char *name, const char *sample_list) {
    strings words = strings_split(sample_list, ' ');
    double *samples = must_calloc(words.count, sizeof *samples);
    for (size_t i = 0; i < words.count; i++) {
        char *kind = must_format("\"run_type\":\"iteration\",\"repetition_index\":%zu", i);
        samples[i] = strtod(words.items[i], NULL);
        add_entry(out, name, "", kind, words.count, samples[i]);
        free(kind);
    }
    if (words.count)
        add_entry(
            out, name, "_median",
            "\"run_type\":\"aggregate\",\"aggregate_name\":\"median\",\"aggregate_unit\":\"time\"",
            words.count, summarise(samples, words.count).median);
    free(samples);
    strings_free(&words);
}

bool write_benchmark_json(const char *folder, failure *why) {
    text machine = {0}, json = {0};
    saved_table table = {0};
    char *path = must_format("%s/results.csv", folder);
    bool ok = read_in_folder(folder, "machine.txt", &machine, why) && load_table(path, &table, why);
    add_context(&json, &machine);
    text_add(&json, "\"benchmarks\": [");
    for (size_t i = 0; ok && i < table.count; i++) {
        char *name = name_of(&table, &table.records[i]);
        add_benchmark(&json, name, cell(&table, &table.records[i], "samples_s"));
        free(name);
    }
    text_add(&json, "\n]\n}\n");
    ok = ok && write_in_folder(folder, "benchmark.json", &json, why);
    free(path);
    saved_table_free(&table);
    text_free(&machine);
    text_free(&json);
    return ok;
}
