#include "driver/plan/validate.h"

#include <stdlib.h>

#include "driver/plan/contenders.h"
#include "driver/plan/dataset.h"
#include "driver/plugin/load.h"
#include "driver/variants/headers.h"
#include "model/backend.h"
#include "model/knob.h"
#include "support/alloc.h"
#include "support/suggest.h"

static bool some_problem_takes_header(const char *name) {
    for (size_t i = 0; i < problem_count(); i++) {
        int index = parameter_index(problem_at(i), name);
        if (index >= 0 && problem_at(i)->parameters[index].header)
            return true;
    }
    return false;
}

/* With no problem named, a header is for those that can take it. */
static bool takes_any_header_given(const arguments *given, const problem *task) {
    for (size_t i = 0; i < given->names.count; i++)
        if (names_header(given->values.items[i]) &&
            some_problem_takes_header(given->names.items[i]))
            return parameter_index(task, given->names.items[i]) >= 0;
    return true;
}

bool problems_named(const arguments *given, problems *chosen, failure *why) {
    const strings *named = given->operands.count ? &given->operands : plugin_problems();
    for (size_t i = 0; i < (named->count ? named->count : problem_count()); i++) {
        const problem *task = named->count ? problem_named(named->items[i], why) : problem_at(i);
        if (!task)
            return false;
        if (named->count || takes_any_header_given(given, task))
            APPEND(chosen->items, chosen->count, task);
    }
    const strings *served = plugin_problems();
    for (size_t i = 0; i < served->count; i++)
        if (strings_find(named, served->items[i]) >= 0)
            return true;
    return !served->count ||
           fail(why, "the plugin's rung is for %s, not %s", served->items[0], named->items[0]);
}

static ladder rungs_of_all(const problems *chosen) {
    ladder all = {0};
    for (size_t i = 0; i < chosen->count; i++) {
        ladder own = ladder_of(chosen->items[i]);
        for (size_t j = 0; j < own.count; j++)
            APPEND(all.entries, all.count, own.entries[j]);
        free(own.entries);
    }
    return all;
}

static bool rungs_exist(const char *list, const ladder *all, failure *why) {
    strings patterns = strings_split(list, ','), names = {0};
    for (size_t i = 0; i < all->count; i++)
        strings_add_once(&names, all->entries[i].rung->name);
    bool ok = true;
    for (size_t i = 0; ok && i < patterns.count; i++) {
        const char *pattern = patterns.items[i] + (patterns.items[i][0] == '!');
        /* The same script should run on a build without CUDA. */
        ok = !backends[SIDE_GPU] && starts_with(pattern, "gpu/");
        for (size_t j = 0; !ok && *pattern && j < names.count; j++)
            ok = rung_is_listed(pattern, names.items[j]);
        if (!ok)
            describe_unknown(why, "rung", pattern, &names);
    }
    strings_free(&patterns);
    strings_free(&names);
    return ok;
}

static bool knob_item_is_offered(const char *name, const char *item, const ladder *all,
                                 failure *why) {
    const rungs_knob *example = NULL;
    counts values = {0};
    bool offered = false;
    for (size_t i = 0; i < all->count; i++)
        for (int j = 0; j < knob_count(all->entries[i].rung); j++)
            if (same(all->entries[i].rung->knobs[j].name, name)) {
                example = &all->entries[i].rung->knobs[j];
                offered |= add_knob_values(example, item, backends[SIDE_CPU]->cores(), &values);
            }
    free(values.items);
    /* Rungs without the knob simply run once. */
    return offered || !example ||
           fail(why, "no rung offers --%s '%s'; choose from %s, all or best", name, item,
                example->values);
}

static bool knobs_are_offered(const arguments *given, const ladder *all, failure *why) {
    strings names = knob_names();
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *list = argument(given, names.items[i]);
        strings items = strings_split(list ? list : "", ',');
        for (size_t j = 0; ok && j < items.count; j++)
            ok = knob_item_is_offered(names.items[i], items.items[j], all, why);
        strings_free(&items);
    }
    strings_free(&names);
    return ok;
}

static bool parameter_applies(const char *name, const char *list, const problems *chosen,
                              failure *why) {
    strings choices = {0}, unused = {0};
    bool declared = false, free_text = false, takes_headers = false;
    for (size_t i = 0; i < chosen->count; i++) {
        int index = parameter_index(chosen->items[i], name);
        if (index < 0)
            continue;
        const parameter *own = &chosen->items[i]->parameters[index];
        strings listed = strings_split(own->is_flag   ? "0,1"
                                       : own->choices ? own->choices
                                                      : "",
                                       ',');
        declared = true;
        takes_headers |= own->header != NULL;
        free_text |= !listed.count;
        for (size_t j = 0; j < listed.count; j++)
            strings_add_once(&choices, listed.items[j]);
        strings_free(&listed);
    }
    text joined = {0};
    for (size_t i = 0; i < choices.count; i++)
        text_add_item(&joined, ",", choices.items[i]);
    strings typed = strings_split(list, ',');
    for (size_t i = 0; takes_headers && i < typed.count; i++)
        if (names_header(typed.items[i]))
            text_add_item(&joined, ",", typed.items[i]);
    strings_free(&typed);
    bool ok = declared ? free_text || split_choices(name, list, text_string(&joined), &unused, why)
                       : fail(why, "--%s is not a parameter of %s", name,
                              chosen->count == 1 ? chosen->items[0]->name : "these problems");
    text_free(&joined);
    strings_free(&choices);
    strings_free(&unused);
    return ok;
}

static bool parameters_apply(const arguments *given, const problems *chosen, failure *why) {
    strings names = parameter_names();
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *list = argument(given, names.items[i]);
        ok = !list || parameter_applies(names.items[i], list, chosen, why);
    }
    strings_free(&names);
    return ok;
}

static bool datasets_exist(const arguments *given, failure *why) {
    static const char *const file_options[] = {"format", "column", "decimal", "header"};
    const char *list = argument(given, "data");
    strings datasets = split_paths(list ? list : "");
    bool ok = true, any_file = false;
    for (size_t i = 0; ok && i < datasets.count; i++) {
        ok = dataset_exists(datasets.items[i], why);
        any_file |= !names_generator(datasets.items[i]);
    }
    strings_free(&datasets);
    for (size_t i = 0; ok && !any_file && i < COUNT_OF(file_options); i++)
        ok = !argument(given, file_options[i]) ||
             fail(why, "--%s is for files, and --data names none", file_options[i]);
    return ok;
}

static bool data_applies(const arguments *given, const problems *chosen, failure *why) {
    for (size_t i = 0; i < chosen->count; i++)
        if (takes_data(chosen->items[i]))
            return true;
    return !argument(given, "data") ||
           fail(why, "%s has no input, so it takes no --data", chosen->items[0]->name);
}

bool selection_is_valid(const arguments *given, const problems *chosen, failure *why) {
    const char *rungs = argument(given, "rung");
    ladder all = rungs_of_all(chosen);
    bool ok = (!rungs || rungs_exist(rungs, &all, why)) && knobs_are_offered(given, &all, why) &&
              parameters_apply(given, chosen, why) && data_applies(given, chosen, why) &&
              datasets_exist(given, why);
    free(all.entries);
    return ok;
}
