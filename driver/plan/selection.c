#include "driver/plan/selection.h"

#include <stdlib.h>

#include "driver/plugin/load.h"
#include "model/knob.h"
#include "model/ladder.h"
#include "support/alloc.h"
#include "support/suggest.h"

static const option DATA_OPTIONS[] = {
    {"data", "LIST", "generators (see `rungs list`) or files; - is standard input"},
    {"format", "NAME", "read files as raw, npy, table or image, whatever they look like"},
    {"column", "NAME|N", "a table's column, by name or from 1; two for pairs"},
    {"decimal", "point|comma", "a table's decimal mark, where it is ambiguous"},
    {"header", "yes|no", "whether a table's first row names its columns"},
};

static const option CASE_OPTIONS[] = {
    {"rung", "LIST", "names or globs, such as 'gpu/*,cpu/scalar'; !NAME leaves one out"},
    {"size", "LIST",
     "elements: 1000, 1e6, 2^24-3, 16Mi, or a doubling range 2^10..2^28; "
     "a file is cut or repeated to it"},
    {"offset", "LIST",
     "start every buffer and the scratch this many elements past an aligned address, or "
     "each apart, as in in:1+out:3"},
    {"seed", "N", "the generators' seed (default 1)"},
    {"plugin", "LIST",
     "rungs or problems of your own: .cu, .c, .cpp or .so files, or folders of sources"},
    {"timeout", "S", "seconds that one call of a rung may take (default 60)"},
};

const option TRIAL_OPTIONS[] = {
    {"repeat", "N", "call each rung N times, with changing data and the same scratch"},
    {"in-place", NULL, "make the output the input, for the rungs that allow it"},
    {"same-bits", NULL,
     "with --repeat: keep the data, and demand identical bits each time from "
     "the rungs that promise that"},
    {"usual-knobs", NULL, "try only each knob's usual value"},
    {0},
};

static bool has_option(const options *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (same(list->items[i].name, name))
            return true;
    return false;
}

static void add_once(options *list, option entry) {
    if (!has_option(list, entry.name))
        APPEND(list->items, list->count, entry);
}

void add_parameter_options(options *list) {
    for (size_t i = 0; i < problem_count(); i++)
        for (int j = 0; j < parameter_count(problem_at(i)); j++) {
            const parameter *declared = &problem_at(i)->parameters[j];
            add_once(list,
                     (option){declared->name, declared->is_flag ? NULL : "LIST", declared->help});
        }
}

static void add_knobs(options *list) {
    /* Present in every build, so that one script and one set of columns serve them all. */
    add_once(list, (option){"block", "LIST",
                            "GPU threads in a block; like every knob, it also "
                            "takes `all`, or `best` to keep only the fastest"});
    add_once(list, (option){"items", "LIST", "elements for each GPU thread"});
    add_once(list, (option){"threads", "LIST", "CPU threads"});
    for (size_t i = 0; i < registered_rung_count(); i++)
        for (int j = 0; j < knob_count(registered_rung(i)); j++) {
            const rungs_knob *knob = &registered_rung(i)->knobs[j];
            add_once(list, (option){knob->name, "LIST", knob->help});
        }
}

static strings names_added_by(void (*add)(options *list)) {
    options list = {0};
    strings names = {0};
    add(&list);
    for (size_t i = 0; i < list.count; i++)
        strings_add(&names, list.items[i].name);
    free(list.items);
    return names;
}

strings parameter_names(void) {
    return names_added_by(add_parameter_options);
}

strings knob_names(void) {
    return names_added_by(add_knobs);
}

void add_data_options(options *list) {
    for (size_t i = 0; i < COUNT_OF(DATA_OPTIONS); i++)
        add_once(list, DATA_OPTIONS[i]);
}

bool add_selection_options(const strings *words, options *list, failure *why) {
    if (!load_plugins_named(words, why))
        return false;
    for (size_t i = 0; i < COUNT_OF(CASE_OPTIONS); i++)
        add_once(list, CASE_OPTIONS[i]);
    add_data_options(list);
    strings parameters = parameter_names(), knobs = knob_names();
    bool ok = true;
    for (size_t i = 0; ok && i < parameters.count; i++)
        ok = !has_option(list, parameters.items[i]) ||
             fail(why, "a problem's parameter is named '%s', which is already an option",
                  parameters.items[i]);
    strings_free(&parameters);
    add_parameter_options(list);
    for (size_t i = 0; ok && i < knobs.count; i++)
        ok = !has_option(list, knobs.items[i]) ||
             fail(why, "a rung's knob is named '%s', which is already an option", knobs.items[i]);
    strings_free(&knobs);
    add_knobs(list);
    return ok;
}

static bool add_line_options(const strings *words, options *list, failure *why) {
    bool ok = add_selection_options(words, list, why);
    add_once(list, (option){"cache", "LIST"});
    add_once(list, (option){"scope", "LIST"});
    for (const option *trial = TRIAL_OPTIONS; trial->name; trial++)
        add_once(list, *trial);
    /* A line may name a knob whose rungs this build lacks. */
    for (size_t i = 0; i < words->count; i++)
        if (starts_with(words->items[i], "--") && !strchr(words->items[i], '='))
            add_once(list, (option){words->items[i] + 2, "LIST"});
    return ok;
}

bool parse_preset_line(const char *line, arguments *parsed, failure *why) {
    static const command preset_line = {.add_options = add_line_options};
    strings words = strings_split(line, ' ');
    bool ok = parse_arguments(&preset_line, &words, parsed, why);
    strings_free(&words);
    return ok;
}

const char *selected(const selection *chosen, const char *name, const char *otherwise) {
    const char *given = argument(chosen->given, name), *preset = argument(chosen->line, name);
    return given ? given : preset ? preset : otherwise;
}

bool selected_flag(const selection *chosen, const char *name) {
    return flag_given(argument(chosen->given, name) ? chosen->given : chosen->line, name);
}

bool selected_count(const selection *chosen, const char *name, const char *otherwise,
                    uint64_t least, uint64_t most, uint64_t *value, failure *why) {
    return parse_count_option(name, selected(chosen, name, otherwise), least, most, value, why);
}

bool split_choices(const char *name, const char *list, const char *choices, strings *items,
                   failure *why) {
    strings typed = strings_split(list, ','), valid = strings_split(choices, ',');
    char *kind = must_format("--%s", name);
    bool ok = true;
    for (size_t i = 0; ok && i < typed.count; i++) {
        ok = strings_find(&valid, typed.items[i]) >= 0 ||
             fail_unknown(why, kind, typed.items[i], &valid);
        strings_add_once(items, typed.items[i]);
    }
    free(kind);
    strings_free(&typed);
    strings_free(&valid);
    return ok;
}

load_request load_request_for(const arguments *given, const char *path) {
    return (load_request){.path = path,
                          .format = argument(given, "format"),
                          .columns = argument(given, "column"),
                          .decimal = argument(given, "decimal"),
                          .header = argument(given, "header"),
                          .fields = 1};
}
