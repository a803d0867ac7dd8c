#include "driver/output/folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "commit.h"
#include "driver/output/columns.h"
#include "driver/plan/selection.h"
#include "driver/plugin/load.h"
#include "results/csv.h"
#include "results/facts.h"
#include "support/alloc.h"

static void add_names(text *out, const char *key, strings names) {
    text_addf(out, "%s: ", key);
    for (size_t i = 0; i < names.count; i++)
        text_addf(out, "%s%s", i ? "," : "", names.items[i]);
    text_add(out, "\n");
    strings_free(&names);
}

size_t rows_of_piece(const journal *self, size_t piece) {
    if (!self->cases)
        return 1;
    const planned_case *planned = &self->cases->cases[piece];
    size_t count = 0;
    for (size_t i = 0; i < planned->count; i = row_end(planned, i))
        count++;
    return count;
}

/* From these, merge and compare can tell that the table is whole, and where its cases belong. */
static void describe_share(text *out, const journal *self) {
    text pieces = {0};
    size_t total = 0;
    for (size_t i = 0; i < self->places.count; i++) {
        total += rows_of_piece(self, i);
        text_addf(&pieces, "%s%" PRIu64 ":%zu", i ? " " : "", self->places.items[i] + 1,
                  rows_of_piece(self, i));
    }
    text_addf(out, "plan: %016" PRIx64 "\nrows: %zu\n", self->fingerprint, total);
    add_fact(out, "shard", format_shard(self->where.which).chars);
    add_fact(out, "shard_cases", self->where.which.count ? pieces.chars : NULL);
    text_free(&pieces);
}

void describe_folder(text *out, const journal *self) {
    char date[32];
    strftime(date, sizeof date, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    text_addf(out, "format: %d\nversion: %s\ncommit: %s\n", RECORD_FORMAT, RUNGS_VERSION,
              RUNGS_COMMIT);
    add_command_fact(out, self->kind->command, &self->given->words);
    add_fact(out, "date", date);
    add_fact(out, "label", self->where.label);
    add_fact(out, "preset", argument(self->given, "preset"));
    describe_share(out, self);
    if (self->kind == &RESULTS_TABLE) {
        add_names(out, "parameter_columns", parameter_columns());
        add_names(out, "knob_columns", knob_names());
    }
    text_add(out, text_string(&self->machine));
    describe_plugin_builds(out);
}

static bool is_planned(const plan *made, const problem *task, const char *rung) {
    for (const planned_case *one = made->cases; one < made->cases + made->count; one++)
        for (size_t i = 0; one->job.problem == task && i < one->count; i++)
            if (same(one->contenders[i].rung->name, rung))
                return true;
    return false;
}

void describe_ladders(text *out, const plan *made) {
    text_add(out, "problem,rung,idea,work,depth,source\r\n");
    for (size_t i = 0; i < problem_count(); i++) {
        const problem *task = problem_at(i);
        ladder all = ladder_of(task);
        for (const ladder_entry *entry = all.entries; entry < all.entries + all.count; entry++) {
            const rungs_rung *rung = entry->rung;
            if (!is_planned(made, task, rung->name))
                continue;
            const char *facts[] = {task->name, rung->name,  rung->idea,
                                   rung->work, rung->depth, entry->source};
            strings cells = {0};
            for (size_t j = 0; j < COUNT_OF(facts); j++)
                strings_add(&cells, facts[j] ? facts[j] : "");
            csv_add_record(out, &cells);
            strings_free(&cells);
        }
        free(all.entries);
    }
}

bool begin_folder(journal *self, failure *why) {
    const char *folder = self->where.out;
    text description = {0}, words = {0}, header = {0};
    describe_folder(&description, self);
    csv_add_record(&words, &self->given->words);
    csv_add_record(&header, &self->columns);
    /* The header goes last: until it is there, the run counts as not begun. */
    bool ok =
        write_in_folder(folder, "arguments.csv", &words, why) &&
        write_in_folder(folder, "machine.txt", &description, why) &&
        (!self->ladders.length || write_in_folder(folder, "ladder.csv", &self->ladders, why)) &&
        record_append(&self->saved, &header, why);
    text_free(&description);
    text_free(&words);
    text_free(&header);
    return ok;
}

static bool lists_value(const char *list, const char *value) {
    char *whole = must_format("; %s; ", list), *item = must_format("; %s; ", value);
    bool found = strstr(whole, item) != NULL;
    free(whole);
    free(item);
    return found;
}

bool extend_fact(const journal *self, const char *key, const char *value, failure *why) {
    text before = {0}, after = {0};
    strings keys = {0}, values = {0};
    bool ok = read_in_folder(self->where.out, "machine.txt", &before, why);
    read_facts(&before, &keys, &values);
    for (size_t i = 0; i < keys.count; i++) {
        bool grows = same(keys.items[i], key) && !lists_value(values.items[i], value);
        text_addf(&after, "%s: %s%s%s\n", keys.items[i], values.items[i], grows ? "; " : "",
                  grows ? value : "");
    }
    if (strings_find(&keys, key) < 0)
        add_fact(&after, key, value);
    ok = ok && (same(text_string(&before), text_string(&after)) ||
                write_in_folder(self->where.out, "machine.txt", &after, why));
    strings_free(&keys);
    strings_free(&values);
    text_free(&before);
    text_free(&after);
    return ok;
}

bool note_resumption(const journal *self, failure *why) {
    static const char *const keys[] = {"host", "gpu_uuid", "slurm_job", "slurm_task"};
    bool ok = true;
    for (size_t i = 0; ok && self->pieces_done < self->places.count && i < COUNT_OF(keys); i++) {
        char *value = value_of_key(&self->machine, keys[i]);
        ok = !*value || extend_fact(self, keys[i], value, why);
        free(value);
    }
    return ok;
}
