#include <stdlib.h>

#include "driver/cli/wrap.h"
#include "driver/plan/dataset.h"
#include "driver/plan/selection.h"
#include "driver/plan/validate.h"
#include "driver/plugin/load.h"
#include "driver/sweep/machine.h"
#include "model/knob.h"
#include "support/alloc.h"

enum { INDENT = 23, BRIEF_INDENT = 17 };

static void print_item(const char *prefix, const char *name, const char *prose) {
    char *label = must_format("  %s%s", prefix, name);
    print_wrapped(stdout, label, INDENT, prose);
    free(label);
}

/* Why a CPU rung turns down even the problem's plainest case, or null. */
static const char *standing_refusal(const problem *task, const char *name) {
    if (starts_with(name, "gpu/"))
        return NULL;
    arguments only = {0};
    strings_add(&only.operands, task->name);
    plan made;
    failure unused;
    const char *refusal = NULL;
    if (plan_make(&(plan_request){&only, PRESET_APPLY, name}, &made, &unused)) {
        const contender *entry = &made.cases[0].contenders[0];
        rungs_call call = call_for(&made.cases[0].job, entry);
        if (entry->rung->refuses)
            refusal = entry->rung->refuses(&call);
    }
    plan_free(&made);
    arguments_free(&only);
    return refusal;
}

static void print_rung(const problem *task, const rungs_rung *rung) {
    print_item("", rung->name, rung->idea ? rung->idea : "");
    for (int i = 0; i < knob_count(rung); i++)
        printf("%*s--%s %s (usually %s)\n", INDENT, "", rung->knobs[i].name, rung->knobs[i].values,
               rung->knobs[i].usual);
    const char *refusal = standing_refusal(task, rung->name);
    if (refusal)
        print_item("", "  cannot run here:", refusal);
}

static void print_in_full(const problem *task, const ladder *rungs) {
    printf("%s: %s\nThroughput counts %s.\n", task->name, task->summary, task->counted);
    if (parameter_count(task))
        puts("\nparameters:");
    for (const parameter *own = task->parameters; own < task->parameters + parameter_count(task);
         own++) {
        text prose = {0};
        text_add(&prose, own->help);
        if (own->choices)
            text_addf(&prose, ": %s", own->choices);
        if (own->usual)
            text_addf(&prose, " (usually %s)", own->usual);
        print_item("--", own->name, prose.chars);
        text_free(&prose);
    }
    puts("\nrungs:");
    for (size_t i = 0; i < rungs->count; i++)
        print_rung(task, rungs->entries[i].rung);
    putchar('\n');
}

static void print_briefly(const problem *task, const ladder *rungs) {
    text names = {0};
    for (size_t i = 0; i < rungs->count; i++)
        text_add_item(&names, " ", rungs->entries[i].rung->name);
    print_wrapped(stdout, task->name, BRIEF_INDENT, task->summary);
    print_wrapped(stdout, "", BRIEF_INDENT, text_string(&names));
    text_free(&names);
    for (size_t i = 0; i < rungs->count; i++) {
        const char *name = rungs->entries[i].rung->name, *refusal = standing_refusal(task, name);
        if (refusal)
            printf("%*s%s cannot run here: %s\n", BRIEF_INDENT, "", name, refusal);
    }
    putchar('\n');
}

static void print_generators(void) {
    puts("datasets (or a file: raw, .npy, an image or a table):");
    for (size_t i = 0; generator_at(i); i++)
        print_item("", generator_usage(generator_at(i)).chars, generator_at(i)->help);
}

static void print_gpu(void) {
    text description = {0};
    failure why;
    if (probe_side(SIDE_GPU, &description, &why))
        printf("\n%.*s\n", (int)strcspn(description.chars, "\n"), description.chars);
    else
        printf("\nThe GPU rungs cannot run here: %s\n", why.message);
    text_free(&description);
}

static bool print_file(const arguments *given, const problems *chosen, const char *path,
                       failure *why) {
    if (!dataset_exists(path, why))
        return false;
    if (names_generator(path))
        return fail(why, "%s is a generator; for a file of that name write ./%s", path, path);
    const char *type = argument(given, "type");
    load_request request = load_request_for(given, path);
    request.type = type ? type_named(type) : RUNGS_NO_TYPE;
    if (type && !request.type)
        return fail(why,
                    "unknown --type '%s'; choose from u8, i8, u16, i16, u32, i32, u64, i64, "
                    "f32, f64",
                    type);
    if (given->operands.count) {
        rungs_dataset needs = usual_dataset(chosen->items[0]);
        request.accepted = needs.types;
        request.fields = needs.fields;
    }
    loaded_file file;
    if (!load_file(&request, &file, why))
        return false;
    print_file_summary(stdout, path, &file);
    array_free(&file.data);
    return true;
}

static bool file_options_have_a_file(const arguments *given, failure *why) {
    for (size_t i = 0; !argument(given, "data") && i < given->names.count; i++)
        if (!same(given->names.items[i], "plugin"))
            return fail(why, "--%s is for files, and --data names none", given->names.items[i]);
    return true;
}

static int execute(const arguments *given) {
    problems chosen = {0};
    failure why;
    bool ok = problems_named(given, &chosen, &why) && file_options_have_a_file(given, &why);
    if (ok && argument(given, "data")) {
        strings paths = split_paths(argument(given, "data"));
        for (size_t i = 0; ok && i < paths.count; i++)
            ok = print_file(given, &chosen, paths.items[i], &why);
        strings_free(&paths);
    } else if (ok) {
        for (size_t i = 0; i < chosen.count; i++) {
            ladder rungs = ladder_of(chosen.items[i]);
            (given->operands.count ? print_in_full : print_briefly)(chosen.items[i], &rungs);
            free(rungs.entries);
        }
        print_generators();
        print_gpu();
    }
    free(chosen.items);
    return ok ? EXIT_WELL : reject(&why);
}

static bool add_options(const strings *words, options *list, failure *why) {
    add_data_options(list);
    return load_plugins_named(words, why);
}

static const command list_command = {
    .name = "list",
    .order = 10,
    .usage = "[PROBLEM...] [--data FILE]",
    .summary = "show the problems, rungs, knobs and datasets, or what a file holds",
    .examples = "  rungs list\n"
                "  rungs list scan\n"
                "  rungs list --data photo.jpg\n",
    .options = (const option[]){{"type", "TYPE", "read the file as this type"},
                                {"plugin", "LIST", "rungs of your own to list as well"},
                                {0}},
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(list_command)
