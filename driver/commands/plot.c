/* rungs plot: charts from saved results. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "driver/commands/saved_runs.h"
#include "plots/draw/gnuplot.h"
#include "plots/draw/terminal.h"
#include "plots/gallery.h"
#include "support/alloc.h"
#include "support/suggest.h"

/* Adds the items of a list, each of which must be valid. */
static bool read_choices(const char *list, const char *kind, const strings *valid, strings *chosen,
                         failure *why) {
    strings items = strings_split(list, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) {
        ok = strings_find(valid, items.items[i]) >= 0 ||
             fail_unknown(why, kind, items.items[i], valid);
        strings_add_once(chosen, items.items[i]);
    }
    strings_free(&items);
    return ok;
}

static bool read_options(const arguments *given, chart_options *wanted, canvas *on, failure *why) {
    strings kinds = {0}, formats = strings_split(DEFAULT_FORMATS, ',');
    for (size_t i = 0; chart_kind_at(i); i++)
        strings_add(&kinds, chart_kind_at(i)->name);
    const char *kind = argument(given, "kind"), *format = argument(given, "format");
    wanted->every_case = flag_given(given, "all-cases");
    wanted->for_slides = flag_given(given, "slides");
    on->kind = wanted->for_slides ? CANVAS_SLIDE : CANVAS_PAGE;
    bool ok =
        read_choices(kind ? kind : "", "kind of chart", &kinds, &wanted->kinds, why) &&
        read_choices(format ? format : DEFAULT_FORMATS, "format", &formats, &on->formats, why);
    strings_free(&kinds);
    strings_free(&formats);
    if (ok && flag_given(given, "terminal") &&
        (format || argument(given, "out") || on->kind == CANVAS_SLIDE))
        return fail(why, "--terminal writes no files, so it takes no --out, --format or --slides");
    return ok;
}

static bool explain_nothing(const chart_options *wanted, failure *why) {
    size_t kind = 0;
    while (wanted->kinds.count && !same(chart_kind_at(kind)->name, wanted->kinds.items[0]))
        kind++;
    return fail(why, "nothing to draw: the %s chart needs %s", chart_kind_at(kind)->name,
                chart_kind_at(kind)->needs);
}

static void warn_of_missing_kinds(const chart_options *wanted, const charts *found) {
    for (size_t k = 0; chart_kind_at(k); k++) {
        const chart_kind *kind = chart_kind_at(k);
        bool missing = strings_find(&wanted->kinds, kind->name) >= 0;
        for (size_t i = 0; missing && i < found->count; i++)
            missing = !same(found->items[i].kind, kind->name);
        if (missing)
            complain("not drawn: the %s chart needs %s", kind->name, kind->needs);
    }
}

static int terminal_columns(void) {
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0)
        return 100;
    return window.ws_col < 60 ? 60 : window.ws_col > 160 ? 160 : window.ws_col;
}

static bool print_charts(const charts *found, failure *why) {
    text picture = {0};
    bool ok = add_charts_as_text(&picture, found, terminal_columns(), why);
    if (ok)
        fputs(text_string(&picture), stdout);
    text_free(&picture);
    return ok;
}

static bool save_and_list(const charts *found, const canvas *on, const char *out,
                          const saved_runs *opened, failure *why) {
    char *folder = out                  ? must_strdup(out)
                   : opened->count == 1 ? must_format("%s/charts", opened->runs[0].folder)
                                        : must_strdup("charts");
    bool ok = save_charts(found, on, folder, why);
    for (size_t c = 0; ok && c < found->count; c++)
        for (size_t i = 0; i < on->formats.count; i++)
            printf("%s/%s.%s\n", folder, found->items[c].name.chars, on->formats.items[i]);
    free(folder);
    return ok;
}

static int run_plot(const arguments *given) {
    failure why;
    chart_options wanted = {0};
    canvas on = {0};
    saved_runs opened = {0};
    charts found = {0};
    bool ok = read_options(given, &wanted, &on, &why) && open_saved_runs(given, &opened, &why);
    if (ok) {
        found = find_charts(opened.chosen, opened.count, &wanted);
        ok = found.count > 0 || explain_nothing(&wanted, &why);
    }
    if (ok)
        ok = flag_given(given, "terminal")
                 ? print_charts(&found, &why)
                 : save_and_list(&found, &on, argument(given, "out"), &opened, &why);
    if (ok) {
        warn_of_damage(&opened);
        warn_of_missing_kinds(&wanted, &found);
    }
    charts_free(&found);
    saved_runs_free(&opened);
    strings_free(&on.formats);
    strings_free(&wanted.kinds);
    return ok ? EXIT_WELL : reject(&why);
}

static const command plot_command = {
    .name = "plot",
    .order = 50,
    .usage = "DIR... [options]",
    .summary = "draw charts from saved results",
    .details = "Draws each kind of chart that the results allow, for the case with the most\n"
               "points and then the largest, as PROBLEM-KIND.svg, .png and .pdf. The gnuplot\n"
               "script (.gp) and its data (.dat) are saved beside them. No GPU is needed.\n",
    .examples = "  rungs plot results                                        everything\n"
                "  rungs plot results --problem scan --kind knob             which block size?\n"
                "  rungs plot results --problem scan --kind throughput       which algorithm?\n"
                "  rungs plot results --problem scan --kind versus,crossover CPU or GPU?\n"
                "  rungs plot results --kind ladder --size 2^24 --terminal   faster than CUB?\n"
                "  rungs plot h100 h200 --kind machines --slides --out talk\n",
    .options =
        (const option[]){
            {"out", "DIR", "where to draw; DIR/charts for one folder, ./charts for several", 'o'},
            {"kind", "LIST",
             "ladder, versus, throughput, time, crossover, knob, heatmap, scaling, data, gain, "
             "parameter, "
             "awkward, survey, machines"},
            {"format", "LIST", "svg, png, pdf; all three by default"},
            {"slides", NULL, "16:9, with large type and at most eight rungs as lines"},
            {"terminal", NULL, "draw as text, and write no files"},
            {"element-rate", NULL, "show throughput in elements a second, such as a sort's keys"},
            {"all-cases", NULL, "a chart for every case, with the case in its name"},
            {0}},
    .add_options = add_row_options,
    .run = run_plot,
};
REGISTER_COMMAND(plot_command)
