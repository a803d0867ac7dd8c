/* A lab's lines of options, and the cases and goals that they make. */
#include <stdlib.h>

#include "driver/lab/lab.h"
#include "driver/plan/contenders.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/hash.h"

/* The lab's plugins are loaded already, and a line may not name more. */
static bool add_line_options(const strings *words, options *list, failure *why) {
    (void)words;
    return add_selection_options(&(strings){0}, list, why);
}

static const command CASE_LINE = {
    .options = (const option[]){{"cache", "NAME"}, {"scope", "NAME"}, {"repeat", "N"}, {0}},
    .add_options = add_line_options};

static char *take_option(arguments *line, const char *name) {
    long at = strings_find(&line->names, name);
    if (at < 0)
        return NULL;
    char *value = line->values.items[at];
    free(line->names.items[at]);
    line->names.items[at] = line->names.items[--line->names.count];
    line->values.items[at] = line->values.items[--line->values.count];
    return value;
}

static void find_files_beside(const lab *self, char **list) {
    strings items = strings_split(*list, ',');
    text found = {0};
    for (size_t i = 0; i < items.count; i++) {
        char *path = must_format("%s/%s", self->folder, items.items[i]);
        text_add_item(&found, ",",
                      strchr(items.items[i], '.') && path_exists(path) ? path : items.items[i]);
        free(path);
    }
    strings_free(&items);
    free(*list);
    *list = must_strdup(text_string(&found));
    text_free(&found);
}

static bool is_fit_line(const group *to, const arguments *line, failure *why) {
    const char *cache = argument(line, "cache"), *scope = argument(line, "scope");
    if (line->operands.count)
        return fail(why, "'%s' is not an option", line->operands.items[0]);
    if (argument(line, "plugin") || argument(line, "timeout"))
        return fail(why, "--plugin and --timeout do not choose cases");
    if (to->hidden && !argument(line, "seed"))
        return fail(why, "each line of a hidden group needs a --seed of its own");
    if (to->timed && (to->line_count > 1 || argument(line, "repeat")))
        return fail(why, "a timed group has one line of options, without --repeat");
    return !((cache && strchr(cache, ',')) || (scope && strchr(scope, ','))) ||
           fail(why, "give one --cache and one --scope");
}

bool add_case_line(const lab *self, group *to, const strings *words, failure *why) {
    APPEND(to->lines, to->line_count, (arguments){0});
    arguments *line = &to->lines[to->line_count - 1];
    if (!parse_arguments(&CASE_LINE, words, line, why) || !is_fit_line(to, line, why))
        return false;
    strings_add(&line->operands, to->problem);
    char *rung = take_option(line, "rung");
    for (size_t i = 0; i < line->values.count; i++)
        find_files_beside(self, &line->values.items[i]);
    if (!rung)
        return true;
    bool ok = (!to->rung || same(to->rung, rung)) && !strpbrk(rung, ",*") &&
              (starts_with(rung, "cpu/") || starts_with(rung, "gpu/"));
    free(to->rung);
    to->rung = rung;
    return ok || fail(why, "a group has one --rung: the name that the adapter or student gives it");
}

static const char *side_of_group(const lab *self, const group *part) {
    bool on_gpu = self->adapter && ends_with(self->adapter, ".cu");
    for (size_t i = 0; i < self->files.count; i++)
        on_gpu |= ends_with(self->files.items[i], ".cu");
    return (part->rung ? starts_with(part->rung, "gpu/") : on_gpu) ? "gpu/" : "cpu/";
}

static bool read_goals(group *part, const problem *task, failure *why) {
    part->goals = must_calloc(part->goals_typed.count + 1, sizeof *part->goals);
    text_addf(&part->rivals, "%sceiling", part->side);
    for (size_t i = 0; i < part->goals_typed.count; i++) {
        const char *typed = part->goals_typed.items[i];
        if ((starts_with(typed, "cpu/") || starts_with(typed, "gpu/")) && !strpbrk(typed, ",*?[")) {
            part->goals[i] = (target){TARGET_RUNG, 1, typed};
            text_add_item(&part->rivals, ",", typed);
        } else if (!parse_target(typed, rate_unit_of(task), &part->goals[i], why)) {
            return fail(why,
                        "reach takes a rate (500%s), a time (2.5ms), a share of the ceiling (80%%) "
                        "or a rung (%stuned), not '%s'",
                        rate_unit_of(task), part->side, typed);
        }
    }
    return true;
}

/* The CPU's ceiling stands in for the student, since every problem and every build has it. It takes
 * no part in repeated calls. */
static bool plan_line(const lab *self, group *part, const arguments *line, failure *why) {
    arguments probe = {0};
    strings_add(&probe.operands, part->problem);
    for (size_t i = 0; i < line->names.count; i++) {
        strings_add(&probe.names, line->names.items[i]);
        strings_add(&probe.values, line->values.items[i]);
    }
    char *repeat = take_option(&probe, "repeat");
    strings_add(&probe.names, "rung");
    APPEND(probe.values.items, probe.values.count,
           !part->timed   ? must_strdup("cpu/ceiling")
           : self->ladder ? must_format("cpu/ceiling,%s,%s", part->rivals.chars, self->ladder)
                          : must_format("cpu/ceiling,%s,%s*", part->rivals.chars, part->side));
    uint64_t rounds;
    plan_free(&part->cases);
    bool ok = (!repeat || parse_count_option("repeat", repeat, 1, 1000000000, &rounds, why)) &&
              plan_make(&(plan_request){&probe, PRESET_DEMO}, &part->cases, why);
    free(repeat);
    arguments_free(&probe);
    return ok;
}

/* By name, because a pattern would later take in the students' rungs too. */
static bool list_ladder(group *part, failure *why) {
    const planned_case *planned = part->cases.cases;
    if (part->cases.count != 1)
        return fail(why, "a timed group is one case, and this is %zu", part->cases.count);
    for (const contender *one = planned->contenders; one < planned->contenders + planned->count;
         one++) {
        if (starts_with(one->rung->name, part->side))
            text_add_item(&part->ladder, ",", one->rung->name);
        if (one->skip && side_of(one->rung) == SIDE_CPU &&
            rung_is_listed(part->rivals.chars, one->rung->name))
            return fail(why, "%s cannot be a goal here: %s", one->rung->name, one->skip);
    }
    return true;
}

static bool plan_group(lab *self, group *part, failure *why) {
    part->side = side_of_group(self, part);
    bool ok = (part->line_count || fail(why, "it needs a line of options, such as --size 1000")) &&
              read_goals(part, problem_named(part->problem, why), why);
    for (size_t i = 0; ok && i < part->line_count; i++) {
        ok = plan_line(self, part, &part->lines[i], why);
        uint64_t cases = plan_fingerprint(&part->cases);
        self->fingerprint = hash_more(self->fingerprint, &cases, sizeof cases);
    }
    return ok && (!part->timed || list_ladder(part, why));
}

bool plan_lab(lab *self, failure *why) {
    self->fingerprint = FIRST_HASH;
    for (group *part = self->groups; part < self->groups + self->count; part++)
        if (!plan_group(self, part, why))
            return fail(why, "%s/" LAB_FILE ":%zu: in %s: %s", self->folder, part->line_number,
                        part->name, why->message);
    return true;
}
