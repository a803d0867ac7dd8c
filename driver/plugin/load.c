#include "driver/plugin/load.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/cli/command.h"
#include "driver/plugin/vet.h"
#include "driver/process/child.h"
#include "model/registry.h"
#include "support/files.h"

enum { LOADING_SECONDS = 60 };

static strings loaded_files, sources_used, compilers_used, problems_served, rung_names;
static text rung_list;

const strings *plugin_problems(void) {
    return &problems_served;
}

const char *plugin_rungs(void) {
    return rung_list.chars;
}

void add_plugin_contents(text *out) {
    failure unused;
    for (size_t i = 0; i < sources_used.count; i++)
        read_file(sources_used.items[i], out, &unused);
    describe_plugin_builds(out);
}

void describe_plugin_builds(text *out) {
    failure one_line;
    for (size_t i = 0; i < compilers_used.count; i++) {
        describe_failure(&one_line, "%s", compilers_used.items[i]);
        text_addf(out, "%s%s%s", i ? "; " : "plugin_compilers: ", one_line.message,
                  i + 1 == compilers_used.count ? "\n" : "");
    }
}

static void take_in(const rungs_rung *rung) {
    strings_add_once(&problems_served, rung->problem);
    if (strings_find(&rung_names, rung->name) < 0)
        text_add_item(&rung_list, ",", rung->name);
    strings_add_once(&rung_names, rung->name);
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
    bool declares_a_problem = false;
    registering_origin++;
    bool ok = open_libraries(built, why);
    for (size_t i = 0; ok && i < problem_count(); i++) {
        if (origin_of_problem(problem_at(i)) != registering_origin)
            continue;
        ok = problem_fits_in(problem_at(i), why);
        strings_add_once(&problems_served, problem_at(i)->name);
        declares_a_problem = true;
    }
    for (size_t i = before; ok && i < registered_rung_count(); i++) {
        ok = rung_fits_in(registered_rung(i), before, why);
        take_in(registered_rung(i));
    }
    return ok && (registered_rung_count() > before || declares_a_problem ||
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

static bool load_plugin(const char *path, const strings *helpers, failure *why) {
    char full_path[PATH_MAX];
    if (realpath(path, full_path)) {
        if (strings_find(&loaded_files, full_path) >= 0)
            return true;
        strings_add(&loaded_files, full_path);
    }
    built_plugin built;
    bool ok = build_plugin(path, helpers, USUAL_BUILD_SECONDS, &built, why);
    fputs(text_string(&built.messages), stderr);
    ok = ok && rehearse_loading(&built, LOADING_SECONDS, why).end == CONFINED_RETURNED &&
         load_built_plugin(&built, why);
    for (size_t i = 0; i < built.sources.count; i++)
        strings_add(&sources_used, built.sources.items[i]);
    for (size_t i = 0; i < built.compilers.count; i++)
        strings_add_once(&compilers_used, built.compilers.items[i]);
    for (size_t i = 0; i < registration_remarks.count; i++)
        complain("--plugin %s: %s", path, registration_remarks.items[i]);
    strings_free(&registration_remarks);
    built_plugin_free(&built);
    if (confinement_was_interrupted())
        exit(EXIT_INTERRUPTED);
    return ok || fail(why, "--plugin %s: %s", path, why->message);
}

/* Sources that register nothing are linked with each of the others, or else make one plugin. */
static bool load_list(const char *list, failure *why) {
    strings paths = split_paths(list), helpers = {0};
    for (size_t i = 0; i < paths.count; i++)
        if (is_helper_source(paths.items[i]))
            strings_add(&helpers, paths.items[i]);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        if (strings_find(&helpers, paths.items[i]) < 0 || (!i && helpers.count == paths.count))
            ok = load_plugin(paths.items[i], &helpers, why);
    strings_free(&helpers);
    strings_free(&paths);
    return ok;
}

bool load_plugins_named(const strings *words, failure *why) {
    text all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < words->count; i++) {
        const char *word = words->items[i], *list = "";
        if (starts_with(word, "--plugin="))
            list = word + strlen("--plugin=");
        else if (same(word, "--plugin") && i + 1 < words->count)
            list = words->items[i + 1];
        /* The option's lists are joined, unless a comma is part of a name. */
        if (strchr(list, ',') && path_exists(list))
            ok = load_list(list, why);
        else if (*list && !starts_with(list, "--"))
            text_add_item(&all, ",", list);
    }
    ok = ok && load_list(text_string(&all), why);
    text_free(&all);
    return ok;
}
