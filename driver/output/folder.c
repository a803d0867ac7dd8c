#include "driver/output/folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "commit.h"
#include "driver/output/columns.h"
#include "driver/plan/selection.h"
#include "driver/plugin/load.h"
#include "results/csv.h"
#include "results/facts.h"
#include "support/alloc.h"

bool only_resumes(const arguments *given) {
    static const char *const choose_nothing[] = {"resume", "out", "no-charts", "dry-run"};
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(choose_nothing); i++)
        found += argument(given, choose_nothing[i]) != NULL;
    return flag_given(given, "resume") && given->names.count == found && !given->operands.count;
}

bool read_saved_words(const char *folder, strings *words, failure *why) {
    text contents = {0};
    bool ok = read_in_folder(folder, "arguments.csv", &contents, why) ||
              fail(why, "there is no run to resume: %s", why->message);
    const char *cursor = text_string(&contents);
    if (ok)
        csv_read_record(&cursor, ',', words);
    text_free(&contents);
    return ok;
}

static void add_names(text *out, const char *key, strings names) {
    text_addf(out, "%s: ", key);
    for (size_t i = 0; i < names.count; i++)
        text_addf(out, "%s%s", i ? "," : "", names.items[i]);
    text_add(out, "\n");
    strings_free(&names);
}

static void describe_run(text *out, const arguments *given, const plan *made) {
    text_addf(out, "format: %d\nversion: %s\ncommit: %s\ncommand: rungs run", RECORD_FORMAT,
              RUNGS_VERSION, RUNGS_COMMIT);
    size_t command_start = out->length;
    for (size_t i = 0; i < given->words.count; i++) {
        text_add(out, " ");
        text_add_shell_word(out, given->words.items[i]);
    }
    /* A line break in a file's name must not start a line of its own. */
    for (char *c = out->chars + command_start; (c = strpbrk(c, "\r\n"));)
        *c = '?';
    char date[32];
    strftime(date, sizeof date, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    text_addf(out, "\ndate: %s\nplan: %016" PRIx64 "\n", date, plan_fingerprint(made));
    if (argument(given, "preset"))
        text_addf(out, "preset: %s\n", argument(given, "preset"));
    describe_plugin_builds(out);
    add_names(out, "parameter_columns", parameter_columns());
    add_names(out, "knob_columns", knob_names());
}

static bool is_planned(const plan *made, const problem *task, const char *rung) {
    for (const planned_case *one = made->cases; one < made->cases + made->count; one++)
        for (size_t i = 0; one->job.problem == task && i < one->count; i++)
            if (same(one->contenders[i].rung->name, rung))
                return true;
    return false;
}

/* So that a build which lacks some of the rungs can still replay them. */
static void describe_ladders(text *out, const plan *made) {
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

bool begin_run(record *saved, const arguments *given, const plan *made, const text *machine,
               failure *why) {
    text description = {0}, words = {0}, ladders = {0}, header = {0};
    strings columns = result_columns();
    describe_run(&description, given, made);
    text_add(&description, text_string(machine));
    describe_ladders(&ladders, made);
    csv_add_record(&words, &given->words);
    csv_add_record(&header, &columns);
    /* The header goes last: until it is there, the run counts as not begun. */
    bool ok = write_in_folder(saved->folder, "arguments.csv", &words, why) &&
              write_in_folder(saved->folder, "machine.txt", &description, why) &&
              write_in_folder(saved->folder, "ladder.csv", &ladders, why) &&
              record_append(saved, &header, why);
    strings_free(&columns);
    text_free(&description);
    text_free(&words);
    text_free(&ladders);
    text_free(&header);
    return ok;
}

/* Not an error: a run that a fault stopped is finished by the build that mends it. */
static void point_out_other_code(const char *folder, const text *then) {
    char *commit = value_of_key(then, "commit");
    if (!same(commit, RUNGS_COMMIT))
        complain("%s was begun by commit %s and this is %s, so its figures will come from both",
                 folder, commit, RUNGS_COMMIT);
    free(commit);
}

static bool is_same_run(const char *folder, const plan *made, const text *machine, failure *why) {
    static const char *const keys[] = {"format", "cpu", "cpu_cores", "gpu", "plan"};
    text then = {0}, now = {0};
    describe_run(&now, &(arguments){0}, made);
    text_add(&now, text_string(machine));
    bool ok = read_in_folder(folder, "machine.txt", &then, why);
    for (size_t i = 0; ok && i < COUNT_OF(keys); i++) {
        char *before = value_of_key(&then, keys[i]), *after = value_of_key(&now, keys[i]);
        if (!same(before, after) && same(keys[i], "plan"))
            ok = fail(why,
                      "%s holds a run of other cases, rungs or data; give only --resume and "
                      "--out to finish that one",
                      folder);
        else if (!same(before, after))
            ok = fail(why, "%s was begun with %s '%s', and here it is '%s'", folder, keys[i],
                      before, after);
        free(before);
        free(after);
    }
    if (ok)
        point_out_other_code(folder, &then);
    text_free(&then);
    text_free(&now);
    return ok;
}

typedef enum reading { CASE_WHOLE, CASE_CUT_OFF, CASE_FOREIGN } reading;

static reading read_case(const char **cursor, const strings *columns, const planned_case *planned,
                         bool *failed) {
    reading found = CASE_WHOLE;
    for (size_t i = 0; found == CASE_WHOLE && i < planned->count; i = row_end(planned, i)) {
        strings cells = {0};
        if (!csv_read_record(cursor, ',', &cells)) {
            found = CASE_CUT_OFF;
        } else if (cells.count != columns->count ||
                   !same(cells.items[strings_find(columns, "rung")],
                         planned->contenders[i].rung->name) ||
                   strtoull(cells.items[strings_find(columns, "n")], NULL, 10) != planned->job.n) {
            found = CASE_FOREIGN;
        } else {
            const char *status = cells.items[strings_find(columns, "status")];
            *failed |= !same(status, "ok") && !same(status, "skipped");
        }
        strings_free(&cells);
    }
    return found;
}

/* Cases are saved in the plan's order, so those that are done are its first few. */
static bool count_saved_cases(const text *contents, const plan *made, resume_point *point) {
    strings columns = result_columns();
    text header = {0};
    csv_add_record(&header, &columns);
    reading found = starts_with(text_string(contents), header.chars) ? CASE_WHOLE : CASE_FOREIGN;
    point->whole_bytes = header.length;
    while (found == CASE_WHOLE && point->cases_done < made->count) {
        const char *cursor = contents->chars + point->whole_bytes;
        bool failed = false;
        found = read_case(&cursor, &columns, &made->cases[point->cases_done], &failed);
        if (found == CASE_WHOLE) {
            point->whole_bytes = (size_t)(cursor - contents->chars);
            point->cases_done++;
            point->had_failures |= failed;
        }
    }
    strings_free(&columns);
    text_free(&header);
    return found == CASE_CUT_OFF || (found == CASE_WHOLE && point->whole_bytes == contents->length);
}

bool run_has_begun(const char *folder) {
    char *path = must_format("%s/results.csv", folder);
    struct stat facts;
    bool begun = stat(path, &facts) == 0 && facts.st_size > 0;
    free(path);
    return begun;
}

bool find_resume_point(const char *folder, const plan *made, const text *machine,
                       resume_point *point, failure *why) {
    text contents = {0};
    bool ok =
        is_same_run(folder, made, machine, why) &&
        read_in_folder(folder, "results.csv", &contents, why) &&
        (count_saved_cases(&contents, made, point) ||
         fail(why, "%s/results.csv was edited, or begun by another build, so it cannot be resumed",
              folder));
    text_free(&contents);
    return ok;
}
