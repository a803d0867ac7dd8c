#include "driver/cluster/merged_folder.h"

#include <stdlib.h>
#include <string.h>

#include "results/benchmark_json.h"
#include "results/cells.h"
#include "results/csv.h"
#include "results/facts.h"
#include "support/alloc.h"

/* machine.txt names this many values of a fact; parts.csv has every part's. */
enum { MOST_VALUES_NAMED = 8 };
/* benchmark.json takes some 300 bytes for each sample. */
static const double MOST_SAMPLES_IN_JSON = 250e3;

/* The words of the command that would have made the folder in one go. */
static strings whole_command(const part *first, const char *folder) {
    strings typed = {0}, words = {0};
    text line = {0};
    failure unused;
    const char *cursor = "";
    if (read_in_folder(first->run.folder, "arguments.csv", &line, &unused))
        cursor = text_string(&line);
    csv_read_record(&cursor, ',', &typed);
    bool options_ended = false;
    for (size_t i = 0; i < typed.count; i++) {
        const char *word = typed.items[i];
        if (!options_ended && (same(word, "--shard") || starts_with(word, "--shard="))) {
            i += !strchr(word, '=');
        } else if (!options_ended &&
                   (same(word, "--out") || same(word, "-o") || starts_with(word, "--out="))) {
            i += !strchr(word, '=');
            APPEND(words.items, words.count, must_format("--out=%s", folder));
        } else if (*word) {
            strings_add(&words, word);
        }
        options_ended |= same(word, "--");
    }
    strings_free(&typed);
    text_free(&line);
    return words;
}

static void add_values(text *out, const char *key, const strings *values) {
    text list = {0};
    for (size_t i = 0; i < values->count && i < MOST_VALUES_NAMED; i++)
        text_add_item(&list, "; ", values->items[i]);
    if (values->count > MOST_VALUES_NAMED)
        text_add(&list, "; and more");
    add_fact(out, key, list.chars);
    text_free(&list);
}

static void add_merged_fact(text *out, const parts *all, const char *key) {
    strings values = {0};
    const char *least = "";
    for (const part *one = all->items; one < all->items + all->count; one++) {
        const char *value = machine_fact(&one->run, key);
        if (*value && values.count <= MOST_VALUES_NAMED)
            strings_add_once(&values, value);
        if (*value && (!*least || strcmp(value, least) < 0))
            least = value;
    }
    if (ends_with(key, "_columns")) {
        char *names = columns_in_any_part(all, key);
        text_addf(out, "%s: %s\n", key, names);
        free(names);
    } else if (same(key, "date") || same(key, "format")) {
        add_fact(out, key, least);
    } else {
        add_values(out, key, &values);
    }
    strings_free(&values);
}

static void describe_merge(text *out, const parts *all, const strings *words, size_t rows,
                           const strings *gaps) {
    strings keys = strings_split("shard,shard_cases,rows,incomplete,merged_parts", ',');
    size_t rewritten = keys.count;
    for (const part *one = all->items; one < all->items + all->count; one++)
        for (size_t i = 0; i < one->run.keys.count; i++)
            strings_add_once(&keys, one->run.keys.items[i]);
    for (size_t i = rewritten; i < keys.count; i++)
        if (same(keys.items[i], "command") && words->count && !part_that_differs(all, "plan"))
            add_command_fact(out, all->kind->command, words);
        else
            add_merged_fact(out, all, keys.items[i]);
    text_addf(out, "rows: %zu\nmerged_parts: %zu\n", rows, all->count);
    add_values(out, "incomplete", gaps);
    strings_free(&keys);
}

static void list_parts(text *out, const parts *all) {
    strings columns = strings_split(
        "folder,shard,date,host,cpu,gpu,gpu_uuid,slurm_job,slurm_task,load,doubts,label", ',');
    csv_add_record(out, &columns);
    for (const part *one = all->items; one < all->items + all->count; one++) {
        strings cells = {0};
        strings_add(&cells, one->run.folder);
        for (size_t i = 1; i < columns.count; i++)
            strings_add(&cells, machine_fact(&one->run, columns.items[i]));
        csv_add_record(out, &cells);
        strings_free(&cells);
    }
    strings_free(&columns);
}

/* A shard has the ladders of its whole plan, so only another plan can add to them. */
static void join_ladders(text *out, const parts *all) {
    strings lines = {0}, plans = {0};
    for (const part *one = all->items; one < all->items + all->count; one++) {
        if (strings_find(&plans, machine_fact(&one->run, "plan")) >= 0)
            continue;
        strings_add(&plans, machine_fact(&one->run, "plan"));
        char *path = must_format("%s/ladder.csv", one->run.folder);
        saved_table own;
        failure unused;
        bool found = load_table(path, &own, &unused);
        for (size_t i = 0; found && i <= own.count; i++) {
            text line = {0};
            csv_add_record(&line, i ? &own.records[i - 1] : &own.header);
            strings_add_once(&lines, line.chars);
            text_free(&line);
        }
        saved_table_free(&own);
        free(path);
    }
    for (size_t i = 0; i < lines.count; i++)
        text_add(out, lines.items[i]);
    strings_free(&lines);
    strings_free(&plans);
}

static bool save_json(const char *folder, const saved_table *table, failure *why) {
    double samples = 0;
    for (size_t i = 0; i < table->count; i++)
        samples += figure_of((named_record){&table->header, &table->records[i]}, "samples", 0);
    if (samples > MOST_SAMPLES_IN_JSON)
        complain("benchmark.json is left out, since it would hold %.0f samples", samples);
    return samples > MOST_SAMPLES_IN_JSON || write_benchmark_json(folder, why);
}

bool save_merged(const char *folder, const parts *all, const saved_table *table,
                 const strings *gaps, failure *why) {
    strings words = whole_command(all->items, folder);
    text facts = {0}, typed = {0}, sources = {0}, ladders = {0}, records = {0};
    describe_merge(&facts, all, &words, table->count, gaps);
    csv_add_record(&typed, &words);
    list_parts(&sources, all);
    join_ladders(&ladders, all);
    csv_add_record(&records, &table->header);
    for (size_t i = 0; i < table->count; i++)
        csv_add_record(&records, &table->records[i]);
    record saved;
    /* The table goes last: while it is empty, a merge that was killed can be run again. */
    bool ok = record_open(&saved, folder, all->kind, true, why) &&
              (!saved.length ||
               fail(why, "%s already holds a run, and is never overwritten; choose another --out",
                    folder)) &&
              write_in_folder(folder, "machine.txt", &facts, why) &&
              write_in_folder(folder, "arguments.csv", &typed, why) &&
              write_in_folder(folder, "parts.csv", &sources, why) &&
              (!ladders.length || write_in_folder(folder, "ladder.csv", &ladders, why)) &&
              write_in_folder(folder, all->kind->file, &records, why) &&
              (all->kind != &RESULTS_TABLE || save_json(folder, table, why));
    record_close(&saved);
    strings_free(&words);
    text *texts[] = {&facts, &typed, &sources, &ladders, &records};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    return ok;
}
