#include "driver/plugin/load.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/output/columns.h"
#include "driver/plan/selection.h"
#include "driver/sweep/child.h"
#include "driver/sweep/sweep.h"
#include "model/knob.h"
#include "model/ladder.h"
#include "support/files.h"
#include "support/suggest.h"

enum { LOADING_SECONDS = 60 };

static strings loaded_files, problems_served, rung_names;
static text rung_list;

const strings *plugin_problems(void) {
    return &problems_served;
}

const char *plugin_rungs(void) {
    return rung_list.chars;
}

void add_plugin_contents(text *out) {
    failure unused;
    for (size_t i = 0; i < loaded_files.count; i++)
        read_file(loaded_files.items[i], out, &unused);
}

/* A misspelt variant would have every case skipped, and so pass `check`. The first `known` rungs
 * say which there are. */
static bool variant_exists(const rungs_rung *rung, size_t known, failure *why) {
    strings variants = {0};
    for (size_t i = 0; i < known; i++)
        if (registered_rung(i)->variant && same(registered_rung(i)->problem, rung->problem))
            strings_add_once(&variants, registered_rung(i)->variant);
    bool ok =
        !rung->variant || strings_find(&variants, rung->variant) >= 0 ||
        (variants.count ? fail_unknown(why, "variant", rung->variant, &variants)
                        : fail(why, "%s has no variants, so leave .variant out", rung->problem));
    strings_free(&variants);
    return ok;
}

/* A knob becomes a column of the results, and would overwrite another of its name. */
static bool knobs_avoid(const rungs_rung *rung, const strings *columns, failure *why) {
    for (int i = 0; i < knob_count(rung); i++)
        if (strings_find(columns, rung->knobs[i].name) >= 0)
            return fail(why, "its knob '%s' has the name of a column of results.csv",
                        rung->knobs[i].name);
    return true;
}

static strings columns_besides_knobs(void) {
    strings all = result_columns(), knobs = knob_names(), others = {0};
    for (size_t i = 0; i < all.count; i++)
        if (strings_find(&knobs, all.items[i]) < 0)
            strings_add(&others, all.items[i]);
    strings_free(&all);
    strings_free(&knobs);
    return others;
}

static bool admit(const rungs_rung *rung, failure *why) {
    const char *own_name = rung->name + strlen("cpu/");
    if (!problem_named(rung->problem, why))
        return false;
    if (!*own_name || own_name[strspn(own_name, RUNG_NAME_CHARACTERS)])
        return fail(why, "the name '%s' may have only letters, digits and -_.+ after its side",
                    rung->name);
    /* A ceiling's output is not checked, and every other figure is set against it. */
    if (rung->flags & RUNGS_CEILING || same(own_name, "ceiling"))
        return fail(why, "a plugin cannot be a ceiling");
    strings_add_once(&problems_served, rung->problem);
    if (strings_find(&rung_names, rung->name) < 0)
        text_add_item(&rung_list, ",", rung->name);
    strings_add_once(&rung_names, rung->name);
    return true;
}

static bool open_libraries(const built_plugin *built, failure *why) {
    for (size_t i = 0; i < built->libraries.count; i++) {
        const char *library = built->libraries.items[i];
        if (!dlopen(library, RTLD_NOW | RTLD_LOCAL)) {
            const char *cause = dlerror();
            size_t named = starts_with(cause, library) ? strlen(library) + strlen(": ") : 0;
            return fail(why, "it cannot be loaded: %s", cause + named);
        }
        if (!registrations_succeeded(why))
            return fail(
                why, "%s%s", why->message,
                i ? "; RUNGS_GENERIC builds a file twice, and needs .variant = RUNGS_VARIANT" : "");
    }
    return true;
}

bool load_built_plugin(const built_plugin *built, failure *why) {
    size_t before = registered_rung_count();
    strings columns = columns_besides_knobs();
    bool ok = open_libraries(built, why);
    for (size_t i = before; ok && i < registered_rung_count(); i++) {
        const rungs_rung *rung = registered_rung(i);
        ok = admit(rung, why) && variant_exists(rung, before, why) &&
             knobs_avoid(rung, &columns, why);
    }
    strings_free(&columns);
    return ok && (registered_rung_count() > before ||
                  fail(why, "it has no rung: it needs a RUNGS_REGISTER line"));
}

static void load_and_forget(void *built) {
    failure unused;
    load_built_plugin(built, &unused);
}

confined rehearse_loading(const built_plugin *built, double seconds, failure *why) {
    confined run = confine(load_and_forget, (void *)built, seconds, NULL);
    if (run.end == CONFINED_TIMED_OUT)
        describe_failure(why, "loading it took more than %g s", seconds);
    else if (run.end == CONFINED_ENDED)
        describe_failure(why, "while loading, it %s", describe_ending(run.wait_status).chars);
    return run;
}

static bool load_plugin(const char *path, failure *why) {
    char full_path[PATH_MAX];
    if (realpath(path, full_path)) {
        if (strings_find(&loaded_files, full_path) >= 0)
            return true;
        strings_add(&loaded_files, full_path);
    }
    built_plugin built;
    bool ok = build_plugin(path, USUAL_BUILD_SECONDS, &built, why);
    fputs(text_string(&built.messages), stderr);
    ok = ok && rehearse_loading(&built, LOADING_SECONDS, why).end == CONFINED_RETURNED &&
         load_built_plugin(&built, why);
    built_plugin_free(&built);
    if (confinement_was_interrupted())
        exit(EXIT_INTERRUPTED);
    return ok || fail(why, "--plugin %s: %s", path, why->message);
}

bool load_plugins_named(const strings *words, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < words->count; i++) {
        const char *word = words->items[i], *list = "";
        if (starts_with(word, "--plugin="))
            list = word + strlen("--plugin=");
        else if (same(word, "--plugin") && i + 1 < words->count)
            list = words->items[i + 1];
        strings paths = split_paths(starts_with(list, "--") ? "" : list);
        for (size_t j = 0; ok && j < paths.count; j++)
            ok = load_plugin(paths.items[j], why);
        strings_free(&paths);
    }
    return ok;
}
