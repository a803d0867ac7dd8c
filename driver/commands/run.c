#include <stdlib.h>
#include <time.h>

#include "driver/output/columns.h"
#include "driver/output/folder.h"
#include "driver/output/table.h"
#include "driver/plan/selection.h"
#include "driver/sweep/machine.h"
#include "driver/sweep/progress.h"
#include "plots/plots.h"
#include "results/benchmark_json.h"
#include "support/alloc.h"
#include "support/files.h"

static const command run_command;

typedef struct run {
    record saved;
    strings columns;
    bool has_gpu;
} run;

static bool save_case(void *context, const planned_case *planned, const case_report *report,
                      failure *why) {
    run *self = context;
    rows all = rows_of(planned, report);
    text records = {0};
    for (size_t i = 0; i < all.count; i++)
        add_result_record(&records, &self->columns, planned, report, &all.items[i]);
    bool ok = record_append(&self->saved, &records, why);
    print_table(planned, report, &all, self->has_gpu);
    text_free(&records);
    free(all.items);
    return ok;
}

static void list_cases(const sweep *settings) {
    double total = 0;
    for (size_t i = settings->first_case; i < settings->plan->count; i++) {
        const planned_case *planned = &settings->plan->cases[i];
        double seconds = estimate_seconds(settings, planned);
        size_t runnable = 0;
        for (size_t j = 0; j < planned->count; j++)
            runnable += !planned->contenders[j].skip;
        text title = {0};
        describe_planned_case(planned, &title);
        printf("%s: %zu to time, about %s\n", title.chars, runnable, format_seconds(seconds).chars);
        text_free(&title);
        total += seconds;
    }
    size_t left = settings->plan->count - settings->first_case;
    printf("%zu case%s, about %s in all", left, left == 1 ? "" : "s", format_seconds(total).chars);
    if (settings->first_case)
        printf("; %zu already saved", settings->first_case);
    putchar('\n');
}

/* `resumed` is the folder of the run to finish, or null. */
static int dry_run(const char *resumed, plan *made, sweep settings) {
    resume_point point = {0};
    text machine = {0};
    failure why;
    probe_machine(made, &machine);
    bool ok = !resumed || !run_has_begun(resumed) ||
              find_resume_point(resumed, made, &machine, &point, &why);
    text_free(&machine);
    if (!ok)
        return reject(&why);
    settings.first_case = point.cases_done;
    list_cases(&settings);
    return EXIT_WELL;
}

static char *dated_folder(void) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%F-%H%M%S", localtime(&(time_t){time(NULL)}));
    char *folder = must_format("rungs-results/%s", stamp);
    for (int attempt = 2; path_exists(folder); attempt++) {
        free(folder);
        folder = must_format("rungs-results/%s-%d", stamp, attempt);
    }
    return folder;
}

static int wrap_up(const char *folder, int status, bool draw) {
    failure why;
    size_t charts = 0;
    text quoted = {0};
    text_add_shell_word(&quoted, folder);
    if (!write_benchmark_json(folder, &why)) {
        complain("%s; the timings are saved, so finish with: rungs run --resume --out %s",
                 why.message, quoted.chars);
        status = EXIT_BAD_INPUT;
    } else if (status == EXIT_INTERRUPTED) {
        complain("interrupted; finish with: rungs run --resume --out %s", quoted.chars);
    } else if (!draw || !gnuplot_is_installed()) {
        complain("results are in %s; %sdraw them with: rungs plot %s", folder,
                 draw ? "where gnuplot is installed, " : "", quoted.chars);
    } else if (plot_folder(folder, &charts, &why)) {
        if (charts)
            complain("results are in %s, and %zu chart%s in %s/charts", folder, charts,
                     charts == 1 ? "" : "s", folder);
        else
            complain("results are in %s, and hold nothing to draw", folder);
    } else {
        complain("results are in %s, but drawing failed: %s", folder, why.message);
        status = EXIT_BAD_INPUT;
    }
    text_free(&quoted);
    return status;
}

static int run_into(const char *folder, bool resuming, const arguments *given, plan *made,
                    sweep settings, bool draw) {
    run self = {.columns = result_columns()};
    resume_point point = {0};
    text machine = {0};
    failure why;
    bool ok = record_open(&self.saved, folder, resuming, &why);
    if (ok) {
        self.has_gpu = probe_machine(made, &machine);
        if (self.saved.length)
            ok = find_resume_point(folder, made, &machine, &point, &why) &&
                 record_truncate(&self.saved, point.whole_bytes, &why);
        else
            ok = begin_run(&self.saved, given, made, &machine, &why);
    }
    settings.first_case = point.cases_done;
    settings.context = &self;
    settings.on_case = save_case;
    int status = ok ? sweep_run(&settings) : reject(&why);
    if (status == EXIT_WELL && point.had_failures)
        status = EXIT_RUNG_FAILED;
    if (status != EXIT_BAD_INPUT)
        status = wrap_up(folder, status, draw);
    record_close(&self.saved);
    strings_free(&self.columns);
    text_free(&machine);
    return status;
}

static bool read_settings(const arguments *given, plan_request *request, sweep *settings,
                          failure *why) {
    const char *preset = argument(given, "preset"), *typed_samples = argument(given, "samples");
    strings named = {0};
    uint64_t samples = 0;
    bool ok = (!preset ||
               split_choices("preset", preset, "quick,full,headline,demo,survey", &named, why)) &&
              (named.count < 2 || fail(why, "--preset takes one name")) &&
              (!typed_samples ||
               parse_count_option("samples", typed_samples, 1, MAX_SAMPLES, &samples, why)) &&
              read_timeout(given, &settings->timeout, why);
    strings_free(&named);
    settings->samples = (int)samples;
    if (preset)
        request->preset = same(preset, "quick")    ? PRESET_QUICK
                          : same(preset, "full")   ? PRESET_FULL
                          : same(preset, "demo")   ? PRESET_DEMO
                          : same(preset, "survey") ? PRESET_SURVEY
                                                   : PRESET_HEADLINE;
    return ok;
}

/* `given` selects the work; `latest` is the same, or the command line that resumes it. */
static int run_selection(const arguments *given, const arguments *latest) {
    const char *out = argument(latest, "out");
    bool draw = !flag_given(argument(latest, "no-charts") ? latest : given, "no-charts");
    plan made = {0};
    plan_request request = {given, PRESET_USUAL};
    sweep settings = {.plan = &made, .timed = true};
    failure why;
    int status;
    if (!read_settings(given, &request, &settings, &why) || !plan_make(&request, &made, &why)) {
        status = reject(&why);
    } else if (flag_given(latest, "dry-run")) {
        status = dry_run(flag_given(latest, "resume") ? out : NULL, &made, settings);
    } else {
        char *folder = out ? must_strdup(out) : dated_folder();
        status = run_into(folder, flag_given(latest, "resume"), given, &made, settings, draw);
        free(folder);
    }
    plan_free(&made);
    return status;
}

static int execute(const arguments *given) {
    const char *out = argument(given, "out");
    if (flag_given(given, "resume") && !out) {
        complain("--resume needs the run's folder: --out DIR");
        return EXIT_BAD_INPUT;
    }
    if (!only_resumes(given))
        return run_selection(given, given);

    strings words = {0};
    arguments original = {0};
    failure why;
    bool ok = read_saved_words(out, &words, &why) &&
              parse_arguments(&run_command, &words, &original, &why);
    int status = ok ? run_selection(&original, given) : reject(&why);
    arguments_free(&original);
    strings_free(&words);
    return status;
}

static const command run_command = {
    .name = "run",
    .order = 20,
    .usage = "[PROBLEM...] [options]",
    .summary = "check and time the rungs, print a table, save it and draw it",
    .examples = "  rungs run --preset quick\n"
                "  rungs run scan --size 2^10..2^28 --rung 'gpu/*' --out scan-sizes\n"
                "  rungs run scan --size 2^24 --block all\n"
                "  rungs run histogram --data photo.jpg --tune\n"
                "  rungs run --preset survey --seed 7 --plugin mine.cu\n"
                "  rungs run --resume --out scan-sizes\n",
    .options =
        (const option[]){
            {"out", "DIR", "a new or empty folder (default rungs-results/DATE-TIME)", 'o'},
            {"preset", "NAME",
             "quick, full, headline for the cases that the README quotes, survey for random ones "
             "drawn by --seed, or demo to record one "
             "for `demo --replay`; other options replace its choices, and --rung narrows them"},
            {"cases", "K", "the cases of each problem in a survey (default 12)"},
            {"cache", "LIST", "cold (the default) or warm"},
            {"scope", "LIST", "kernel (the default), or end-to-end to add the transfers"},
            {"tune", NULL, "find each rung's best knobs, then compare the rungs at their best"},
            {"samples", "N", "samples for every rung (default 21, and down to 5 for slow ones)"},
            {"dry-run", NULL, "list the cases with a time estimate, and run nothing"},
            {"resume", NULL, "finish the interrupted run in --out"},
            {"no-charts", NULL, "save the results without drawing them"},
            {0}},
    .add_options = add_selection_options,
    .run = execute,
};
REGISTER_COMMAND(run_command)
