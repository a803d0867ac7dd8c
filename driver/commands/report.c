/* rungs report: one offline page. */
#include <stdio.h>
#include <stdlib.h>

#include "driver/commands/saved_runs.h"
#include "plots/plots.h"
#include "plots/report.h"
#include "support/alloc.h"
#include "support/files.h"

static bool save_report(const arguments *given, const saved_runs *opened, failure *why) {
    const char *out = argument(given, "out");
    /* Which also keeps a slip of the hand from replacing results.csv. */
    if (out && !ends_with(out, ".html") && !ends_with(out, ".htm"))
        return fail(why, "the report is one page, so its name must end in .html, unlike '%s'", out);
    char *path = out                  ? must_strdup(out)
                 : opened->count == 1 ? must_format("%s/report.html", opened->runs[0].folder)
                                      : must_strdup("report.html");
    text page = {0};
    bool ok =
        write_report(opened->chosen, opened->count, flag_given(given, "all-cases"), &page, why) &&
        write_file(path, page.chars, page.length, why);
    if (ok)
        puts(path);
    text_free(&page);
    free(path);
    return ok;
}

static int run_report(const arguments *given) {
    failure why;
    saved_runs opened;
    bool ok = open_saved_runs(given, &opened, &why) && save_report(given, &opened, &why);
    if (ok)
        warn_of_damage(&opened);
    if (ok && !gnuplot_is_installed())
        complain("gnuplot is not installed, so the report has no charts");
    saved_runs_free(&opened);
    return ok ? EXIT_WELL : reject(&why);
}

static const command report_command = {
    .name = "report",
    .order = 60,
    .usage = "DIR... [-o FILE.html] [options]",
    .summary = "write findings, charts and tables as one offline page",
    .examples = "  rungs report results\n"
                "  rungs report h100 h200 --problem scan -o scan.html\n",
    .options = (const option[]){{"out", "FILE",
                                 "DIR/report.html for one folder, ./report.html for several", 'o'},
                                {"all-cases", NULL, "findings and charts for every case"},
                                {0}},
    .add_options = add_row_options,
    .run = run_report,
};
REGISTER_COMMAND(report_command)
