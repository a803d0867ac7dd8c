#include "driver/lab/lab.h"

#include <stdlib.h>

#include "driver/plugin/load.h"
#include "driver/plugin/vet.h"
#include "model/registry.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/suggest.h"

typedef struct reader {
    lab *made;
    const char *problem;
    bool in_group, in_hidden;
    size_t line_number;
} reader;

/* Up to a word that starts with #. */
static strings words_of(char *line) {
    strings words = {0};
    char *rest;
    for (char *word = strtok_r(line, " \t\r", &rest); word && *word != '#';
         word = strtok_r(NULL, " \t\r", &rest))
        strings_add(&words, word);
    return words;
}

static bool read_points(const char *typed, double *points, failure *why) {
    return (parse_real(typed, points) && *points >= 0 && *points <= 1e6) ||
           fail(why, "points are a number from 0 to a million, not '%s'", typed);
}

static bool is_bare_name(const char *name, failure *why) {
    return (*name != '.' && !name[strspn(name, RUNG_NAME_CHARACTERS)]) ||
           fail(why, "'%s' must be a file's name alone, of letters, digits and -_.+", name);
}

static bool begin_group(reader *self, const strings *words, failure *why) {
    lab *made = self->made;
    size_t at = same(words->items[0], "hidden");
    const char *kind = at < words->count ? words->items[at] : "";
    group fresh = {.hidden = at, .timed = same(kind, "timed"), .line_number = self->line_number};
    if (words->count != at + 3 || (!fresh.timed && !same(kind, "group")))
        return fail(why, "write: [hidden] group NAME POINTS, or [hidden] timed NAME POINTS");
    const char *name = words->items[at + 1];
    if (!self->problem)
        return fail(why, "a line `problem NAME` must come before the first group");
    if (!is_plain_name(name))
        return fail(why, "the name '%s' must be lower-case letters, digits and dashes", name);
    for (size_t i = 0; i < made->count; i++)
        if (same(made->groups[i].name, name))
            return fail(why, "there is already a group named %s", name);
    if (!read_points(words->items[at + 2], &fresh.points, why))
        return false;
    fresh.name = must_strdup(name);
    fresh.problem = must_strdup(self->problem);
    APPEND(made->groups, made->count, fresh);
    self->in_group = true;
    self->in_hidden = fresh.hidden;
    return true;
}

static bool add_goal(group *to, const strings *words, failure *why) {
    double points;
    if (!to || !to->timed || words->count != 3)
        return fail(why, "write, in a timed group: reach SPEED POINTS");
    if (!read_points(words->items[2], &points, why))
        return false;
    strings_add(&to->goals_typed, words->items[1]);
    APPEND(to->goal_points.items, to->goal_points.count, points);
    return true;
}

static bool load_own_problem(const char *path, failure *why) {
    strings words = {0};
    strings_add(&words, "--plugin");
    strings_add(&words, path);
    bool ok = load_plugins_named(&words, why);
    strings_free(&words);
    return ok;
}

static bool read_setting(reader *self, const char *key, const char *value, failure *why) {
    lab *made = self->made;
    if (same(key, "problem")) {
        const problem *task = problem_named(value, why);
        self->problem = task ? task->name : NULL;
        return task != NULL;
    }
    if (same(key, "files")) {
        strings_add_once(&made->files, value);
        return is_bare_name(value, why);
    }
    char *path = must_format("%s/%s", made->folder, value);
    bool ok =
        same(key, "ladder") ||
        (is_bare_name(value, why) && (path_exists(path) || fail(why, "there is no file %s", path)));
    char **once = same(key, "ladder") ? &made->ladder : &made->adapter;
    if (ok && same(key, "plugin"))
        ok = load_own_problem(path, why);
    else if (ok && *once)
        ok = fail(why, "a lab has only one %s", key);
    else if (ok)
        *once = must_strdup(value);
    free(path);
    return ok;
}

static bool read_line(reader *self, const strings *words, failure *why) {
    const char *key = words->items[0];
    group *open = self->in_group ? &self->made->groups[self->made->count - 1] : NULL;
    if (*key == '-')
        return open ? add_case_line(self->made, open, words, why)
                    : fail(why, "a line of options belongs under a group");
    if (same(key, "reach"))
        return add_goal(open, words, why);
    if (same(key, "group") || same(key, "timed") || same(key, "hidden"))
        return begin_group(self, words, why);
    self->in_group = self->in_hidden = false;
    strings keys =
        strings_split("problem,files,adapter,plugin,ladder,group,timed,hidden,reach", ',');
    bool ok = strings_find(&keys, key) >= 0 || fail_unknown(why, "word", key, &keys);
    strings_free(&keys);
    ok = ok && (words->count == 2 || (words->count > 2 && same(key, "files")) ||
                fail(why, "`%s` takes one value", key));
    for (size_t i = 1; ok && i < words->count; i++)
        ok = read_setting(self, key, words->items[i], why);
    return ok;
}

static void group_free(group *part) {
    for (size_t i = 0; i < part->line_count; i++)
        arguments_free(&part->lines[i]);
    void *owned[] = {part->name,  part->problem, part->rung,
                     part->lines, part->goals,   part->goal_points.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    strings_free(&part->goals_typed);
    plan_free(&part->cases);
    text_free(&part->rivals);
    text_free(&part->ladder);
}

static void drop_hidden_groups(lab *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->groups[i].hidden)
            group_free(&self->groups[i]);
        else
            self->groups[kept++] = self->groups[i];
    self->count = kept;
}

bool read_lab(const char *folder, bool with_hidden, lab *made, failure *why) {
    *made = (lab){folder};
    reader self = {made};
    char *path = must_format("%s/" LAB_FILE, folder);
    text contents = {0}, comments = {0};
    bool ok = read_file(path, &contents, why);
    text_replace(&contents, "\xef\xbb\xbf", "");
    strings lines = strings_split(text_string(&contents), '\n');
    for (size_t i = 0; ok && i < lines.count; i++) {
        /* A comment goes with the line below it, and may give a hidden group away. */
        text_addf(&comments, "%s\n", lines.items[i]);
        strings words = words_of(lines.items[i]);
        self.line_number = i + 1;
        ok = !words.count || read_line(&self, &words, why) ||
             fail(why, "%s:%zu: %s", path, self.line_number, why->message);
        if (words.count) {
            text_add(&made->public_part, self.in_hidden ? "" : comments.chars);
            text_free(&comments);
        }
        strings_free(&words);
    }
    if (!with_hidden)
        drop_hidden_groups(made);
    ok = ok && (made->files.count || fail(why, "%s needs a line `files NAME...`", path)) &&
         (made->count || fail(why, "%s has no %sgroup", path, with_hidden ? "" : "public "));
    strings_free(&lines);
    text_free(&contents);
    text_free(&comments);
    free(path);
    return ok;
}

double most_points_of(const group *part) {
    double points = part->points;
    for (size_t i = 0; i < part->goal_points.count; i++)
        points += part->goal_points.items[i];
    return points;
}

void lab_free(lab *self) {
    for (size_t i = 0; i < self->count; i++)
        group_free(&self->groups[i]);
    free(self->groups);
    free(self->adapter);
    free(self->ladder);
    strings_free(&self->files);
    text_free(&self->public_part);
}
