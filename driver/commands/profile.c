#include <stdlib.h>

#include "driver/cluster/placement.h"
#include "driver/plan/selection.h"
#include "driver/profile/print.h"
#include "driver/profile/save.h"
#include "driver/sweep/machine.h"
#include "results/facts.h"
#include "results/load.h"
#include "results/record.h"
#include "support/alloc.h"
#include "support/files.h"

typedef struct profile {
    counter_file saved;
    strings missing; /* each line once */
    size_t counted;
} profile;

static bool keep_case(void *context, const planned_case *planned, const case_report *report,
                      failure *why) {
    profile *self = context;
    for (const outcome *one = report->outcomes; one < report->outcomes + planned->count; one++) {
        self->counted += one->status == VERDICT_OK;
        if (one->status == VERDICT_OK && *one->counted.missing)
            strings_add_once(&self->missing, one->counted.missing);
    }
    print_profile(planned, report);
    return counter_file_add(&self->saved, planned, report, why);
}

static void add_option(arguments *to, const char *name, const char *value) {
    if (argument(to, name))
        return;
    strings_add(&to->names, name);
    strings_add(&to->values, value);
    APPEND(to->words.items, to->words.count, must_format("--%s=%s", name, value));
}

static strings copy_of(const strings *list) {
    strings copy = {0};
    for (size_t i = 0; i < list->count; i++)
        strings_add(&copy, list->items[i]);
    return copy;
}

/* Counters belong to timed rows, so a new folder first gets those, from `rungs run`. */
static int time_first(const arguments *given, const char *folder) {
    arguments same_cases = {copy_of(&given->words), copy_of(&given->operands),
                            copy_of(&given->names), copy_of(&given->values)};
    add_option(&same_cases, "preset", "demo");
    add_option(&same_cases, "out", folder);
    add_option(&same_cases, "no-charts", "1");
    int status = command_named("run")->run(&same_cases);
    arguments_free(&same_cases);
    return status;
}

static bool was_timed_here(const char *folder, const plan *made, const text *machine,
                           failure *why) {
    saved_run run;
    bool ok = load_run(folder, &run, why);
    for (side which = 0; ok && which < SIDE_COUNT; which++) {
        const char *there = hardware_name(&run, which == SIDE_GPU);
        char *here = value_of_key(machine, which == SIDE_GPU ? "gpu" : "cpu");
        ok = !plan_uses_side(made, which) || !*there || starts_with(here, "none") ||
             same(here, there) ||
             fail(why, "%s was timed on %s, and this is %s; give another --out", folder, there,
                  here);
        free(here);
    }
    saved_run_free(&run);
    return ok;
}

static void wrap_up(const profile *self, const char *folder) {
    for (size_t i = 0; i < self->missing.count; i++)
        complain("%s", self->missing.items[i]);
    saved_run run;
    failure unused;
    size_t timed = 0;
    bool loaded = load_run(folder, &run, &unused);
    for (size_t i = 0; loaded && i < run.row_count; i++)
        timed += run.rows[i].counted != NULL;
    saved_run_free(&run);
    text quoted = {0};
    text_add_shell_word(&quoted, folder);
    if (self->counted && timed)
        complain("counters are in %s; draw them with: rungs plot %s", self->saved.path,
                 quoted.chars);
    else if (self->counted)
        complain("counters are in %s, but the folder timed other cases, so no chart will show them",
                 self->saved.path);
    text_free(&quoted);
}

static int count_into(const char *folder, plan *made, sweep *settings, bool just_timed) {
    profile self = {0};
    text machine = {0};
    failure why;
    /* Where the run has just said that there is no GPU, that is not said again. */
    if (!just_timed)
        probe_machine(made, &machine);
    else if (wants_gpu(made) && !probe_side(SIDE_GPU, &machine, &why))
        plan_skip_side(made, SIDE_GPU, why.message);
    bool ok = (just_timed || was_timed_here(folder, made, &machine, &why)) &&
              counter_file_open(&self.saved, folder, &why);
    settings->context = &self;
    int status = ok ? sweep_run(settings) : reject(&why);
    if (status != EXIT_BAD_INPUT)
        wrap_up(&self, folder);
    settings->context = NULL;
    counter_file_free(&self.saved);
    strings_free(&self.missing);
    text_free(&machine);
    return status;
}

static int execute(const arguments *given) {
    char *folder = argument(given, "out") ? must_strdup(argument(given, "out")) : dated_folder();
    char *times = must_format("%s/%s", folder, RESULTS_TABLE.file);
    bool is_new = !path_exists(times);
    plan made = {0};
    sweep settings = {.plan = &made, .counted = true, .quiet = true, .on_case = keep_case};
    failure why;
    /* The run chooses the card itself, and the choice must not be made twice. */
    int status = is_new ? time_first(given, folder) : EXIT_WELL;
    if (status < EXIT_BAD_INPUT) {
        const char *device = is_new ? NULL : unclaimed_argument(given, "device");
        bool ok = choose_device(device, &why) && chosen_device_opens(device, &why) &&
                  read_timeout(given, &settings.timeout, &why) &&
                  plan_make(&(plan_request){given, PRESET_DEMO, "*,!*/ceiling"}, &made, &why);
        int counting = ok ? count_into(folder, &made, &settings, is_new) : reject(&why);
        status = counting > status ? counting : status;
    }
    plan_free(&made);
    free(times);
    free(folder);
    return status;
}

static bool add_options(const strings *words, options *list, failure *why) {
    static const option card[] = {
        {"device", "N", "the card, counted from 0 among those that CUDA_VISIBLE_DEVICES allows"},
        {0}};
    bool ok = add_selection_options(words, list, why);
    add_unclaimed_options(list, card);
    return ok;
}

static const command profile_command = {
    .name = "profile",
    .order = 25,
    .usage = "[PROBLEM...] [options]",
    .summary = "read the hardware's counters, and say why each rung takes its time",
    .details = "It counts each problem's demo case, unless the options choose others.\n",
    .examples = "  rungs profile scan\n"
                "  rungs profile scan --size 2^26 --rung 'gpu/*' --out why\n"
                "  rungs profile scan --plugin mine.cu --rung gpu/mine\n",
    .options = (const option[]){{"out", "DIR",
                                 "a results folder to add counters.csv to; in a new one, the "
                                 "cases are timed first (default rungs-results/DATE-TIME)",
                                 'o'},
                                {"cache", "LIST", "cold (the default) or warm"},
                                {0}},
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(profile_command)
