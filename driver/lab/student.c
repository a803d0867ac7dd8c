#include "driver/lab/student.h"

#include <stdlib.h>

#include "commit.h"
#include "driver/compile/compilers.h"
#include "driver/lab/folders.h"
#include "plots/label.h"
#include "results/csv.h"
#include "results/record.h"
#include "support/alloc.h"
#include "support/files.h"

enum { MOST_LINES_QUOTED = 30, LONGEST_LINE_QUOTED = 300 };

/* Another build may lay its marks out otherwise, and so checks the student again. */
#define SAVED_MARKS "marks-" RUNGS_COMMIT

heat heat_of(const group *part, limits allowed) {
    return (heat){part->cases.cases,    part->lines,
                  part->rivals.chars,   part->ladder.chars,
                  part->goals,          part->goals_typed.count,
                  allowed.call_seconds, allowed.resample_seconds};
}

/* The first or last lines, each once, without this program's own. */
static char *quote(const text *said, bool from_end) {
    text whole = {0}, quoted = {0};
    for (size_t i = 0; i < said->length; i++)
        text_add_bytes(&whole, strchr("\t\r", said->chars[i]) ? " " : &said->chars[i], 1);
    strings all = strings_split(text_string(&whole), '\n'), lines = {0};
    for (size_t i = 0; i < all.count && lines.count < MOST_LINES_QUOTED; i++) {
        const char *line = all.items[from_end ? all.count - 1 - i : i];
        if (starts_with(line, "rungs: ") && strstr(line, "Assertion"))
            strings_add_once(&lines, line + strlen("rungs: "));
        else if (*line && !starts_with(line, "rungs: "))
            (from_end ? strings_add_once : strings_add)(&lines, line);
    }
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[from_end ? lines.count - 1 - i : i];
        text_addf(&quoted, "%s\n", make_label("%.*s", LONGEST_LINE_QUOTED, line).chars);
    }
    strings_free(&all);
    strings_free(&lines);
    text_free(&whole);
    return quoted.chars ? quoted.chars : must_strdup("");
}

/* Files go by their bare names, and not by those of the temporary folders. */
static void shorten_paths(text *said, const char *desk, const built_plugin *built) {
    char *prefix = must_format("%s/", desk);
    for (size_t i = 0; i < built->sources.count; i++)
        restore_paths_of_source(said, built, i);
    text_replace(said, prefix, "");
    free(prefix);
}

/* Puts the student's files, and then the lab's headers and adapter, in one folder. */
static bool lay_out(const lab *task, const strings *found, const char *desk, text *adapter,
                    failure *why) {
    bool ok = true;
    for (size_t i = found->count; ok && i--;)
        ok = copy_into(desk,
                       i < task->files.count ? task->files.items[i] : basename(found->items[i]),
                       found->items[i], why);
    strings own = {0};
    add_entries(task->folder, S_IFREG, true, &own);
    for (size_t i = 0; ok && i < own.count; i++)
        if (is_header(own.items[i]) && strings_find(&task->files, basename(own.items[i])) < 0)
            ok = copy_into(desk, basename(own.items[i]), own.items[i], why);
    strings_free(&own);
    return ok && (!task->adapter || (read_in_folder(task->folder, task->adapter, adapter, why) &&
                                     write_into(desk, task->adapter, adapter, why)));
}

/* A file that the adapter includes is not compiled again. */
static bool build(const lab *task, const strings *found, const char *desk, double seconds,
                  built_plugin *built, failure *why) {
    text adapter = {0};
    strings sources = {0};
    bool ok = lay_out(task, found, desk, &adapter, why);
    if (task->adapter)
        APPEND(sources.items, sources.count, must_format("%s/%s", desk, task->adapter));
    for (size_t i = 0; i < task->files.count; i++) {
        char *inclusion = must_format("#include \"%s\"", task->files.items[i]);
        if (language_of(task->files.items[i]) < LANGUAGE_COUNT &&
            !strstr(text_string(&adapter), inclusion))
            APPEND(sources.items, sources.count, must_format("%s/%s", desk, task->files.items[i]));
        free(inclusion);
    }
    ok = ok && build_plugin(sources.count ? sources.items[0] : desk, &sources, seconds, built, why);
    strings_free(&sources);
    text_free(&adapter);
    return ok;
}

static void sit_groups(const lab *task, limits allowed, const char *desk, const built_plugin *built,
                       student *self) {
    const char *side_that_ran = "";
    for (size_t i = 0; i < task->count; i++) {
        const group *part = &task->groups[i];
        heat timed = heat_of(part, allowed);
        exam paper = {part->problem,
                      part->rung,
                      part->side,
                      part->lines,
                      part->timed ? 0 : part->line_count,
                      PRESET_DEMO,
                      part->timed ? &timed : NULL,
                      .has_run = same(side_that_ran, part->side),
                      .call_seconds = allowed.call_seconds,
                      .time_limit = allowed.time_limit};
        text printed = {0};
        examine_built(&paper, built, &self->marks[i], &printed);
        side_that_ran = self->marks[i].cases ? part->side : side_that_ran;
        if (self->marks[i].verdict == MARK_PASSED)
            text_free(&printed);
        shorten_paths(&printed, desk, built);
        APPEND(self->words.items, self->words.count, quote(&printed, true));
        text_free(&printed);
    }
}

static void fail_every_group(const lab *task, student *self, const mark *found, const text *said) {
    for (size_t i = 0; i < task->count; i++) {
        self->marks[i] = *found;
        APPEND(self->words.items, self->words.count, quote(said, false));
    }
}

static bool build_and_sit(const lab *task, const strings *found, limits allowed, student *self,
                          failure *why) {
    char *desk = make_temporary_folder(why);
    built_plugin built = {0};
    bool compiled = desk && build(task, found, desk, allowed.time_limit, &built, why);
    bool ok = desk && !built.setup_at_fault;
    if (compiled) {
        sit_groups(task, allowed, desk, &built, self);
    } else if (ok) {
        mark unbuilt = {0};
        shorten_paths(&built.messages, desk, &built);
        record_build_failure(&unbuilt, &built, why);
        fail_every_group(task, self, &unbuilt, &built.messages);
    }
    for (size_t i = 0; compiled && ok && i < built.libraries.count; i++)
        ok = copy_into(self->kept_in, basename(built.libraries.items[i]), built.libraries.items[i],
                       why);
    built_plugin_free(&built);
    if (desk)
        remove_folder(desk);
    free(desk);
    return ok;
}

/* The marks as they lie in memory, and then the words as a CSV record. */
static bool save(const lab *task, const student *self, failure *why) {
    text saved = {0};
    text_add_bytes(&saved, (const char *)self->marks, task->count * sizeof(mark));
    csv_add_record(&saved, &self->words);
    bool ok = write_into(self->kept_in, SAVED_MARKS, &saved, why);
    text_free(&saved);
    return ok;
}

static bool restore(const lab *task, student *self) {
    size_t bytes = task->count * sizeof(mark);
    text saved = {0};
    failure absent;
    bool ok = read_in_folder(self->kept_in, SAVED_MARKS, &saved, &absent) && saved.length > bytes;
    if (ok) {
        const char *cursor = saved.chars + bytes;
        memcpy(self->marks, saved.chars, bytes);
        csv_read_record(&cursor, ',', &self->words);
    }
    while (ok && self->words.count < task->count)
        strings_add(&self->words, "");
    text_free(&saved);
    return ok;
}

bool check_student(const lab *task, const roster *class, limits allowed, student *self,
                   failure *why) {
    strings found = {0}, kept = {0};
    bool ok = true;
    if (!restore(task, self)) {
        mark absent = {MARK_MISSING};
        if (find_files(task, class, self->path, &found, &absent.first_failure))
            ok = build_and_sit(task, &found, allowed, self, why);
        else
            fail_every_group(task, self, &absent, &(text){0});
        ok = ok && (confinement_was_interrupted() || save(task, self, why));
    }
    add_entries(self->kept_in, S_IFREG, false, &kept);
    for (size_t i = 0; i < kept.count; i++)
        if (ends_with(kept.items[i], ".so"))
            strings_add(&self->built.libraries, kept.items[i]);
    strings_free(&kept);
    strings_free(&found);
    return ok;
}
