#include <stdlib.h>

#include "driver/output/columns.h"
#include "driver/output/journal.h"
#include "driver/output/table.h"
#include "driver/plan/selection.h"
#include "driver/sweep/progress.h"
#include "plots/plots.h"
#include "results/benchmark_json.h"
#include "support/alloc.h"

static const command run_command;

static const double USUAL_TIME_LIMIT = 10;

static bool save_case(void *context, const planned_case *planned, const case_report *report,
                      failure *why) {
    journal *self = context;
    rows all = rows_of(planned, report);
    text records = {0};
    for (size_t i = 0; i < all.count; i++)
        add_result_record(&records, &self->columns, planned, report, &all.items[i]);
    bool ok = journal_add(self, &records, why);
    print_table(planned, report, &all, self->has_gpu);
    text_free(&records);
    free(all.items);
    return ok;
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

static bool read_precision(const arguments *given, sweep *settings, failure *why) {
    const char *typed = unclaimed_argument(given, "precision");
    if (!typed)
        return !unclaimed_argument(given, "time-limit") ||
               fail(why, "--time-limit bounds the sampling of --precision, which is not given");
    char *unit;
    settings->precision = strtod(typed, &unit) / 100;
    if (!same(unit, "%") || !(settings->precision > 0 && settings->precision <= 1))
        return fail(why, "--precision takes a percentage such as 2%%, not '%s'", typed);
    return read_seconds(given, "time-limit", USUAL_TIME_LIMIT, &settings->time_limit, why);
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
              read_timeout(given, &settings->timeout, why) && read_precision(given, settings, why);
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

static int run_selection(const arguments *given, const arguments *latest, const placement *where) {
    bool draw = !flag_given(argument(latest, "no-charts") ? latest : given, "no-charts");
    char *folder = where->out ? must_strdup(where->out) : dated_folder();
    journal self = {&RESULTS_TABLE, given, *where};
    self.where.out = folder;
    plan made = {0};
    plan_request request = {given, PRESET_USUAL};
    sweep settings = {.plan = &made, .timed = true, .context = &self, .on_case = save_case};
    failure why;
    bool ok = read_settings(given, &request, &settings, &why) && plan_make(&request, &made, &why);
    self.columns = result_columns();
    ok = ok && take_share_of_plan(&self, &made, &settings, &why) && journal_open(&self, &why);
    settings.first_case = self.pieces_done;
    int status = ok ? EXIT_WELL : reject(&why);
    if (ok && where->dry_run)
        list_cases(&settings);
    else if (ok)
        status = journal_verdict(&self, sweep_run(&settings));
    if (status != EXIT_BAD_INPUT && !where->dry_run)
        status = wrap_up(folder, status, draw);
    journal_free(&self);
    plan_free(&made);
    free(folder);
    return status;
}

static int execute(const arguments *given) {
    return run_in_place(&run_command, given, run_selection);
}

static bool add_options(const strings *words, options *list, failure *why) {
    static const option sampling[] = {
        {"precision", "P%", "sample on until every median in a case is known to within P%"},
        {"time-limit", "S", "with --precision: the seconds that a case may sample (default 10)"},
        {0}};
    bool ok = add_selection_options(words, list, why);
    add_unclaimed_options(list, sampling);
    add_placement_options(list);
    return ok;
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
                "  rungs run --preset full --shard 2/8 --device 1 --out part-2\n"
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
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(run_command)
