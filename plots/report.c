#include "plots/report.h"

#include <stdlib.h>

#include "plots/draw/gnuplot.h"
#include "plots/draw/template.h"
#include "plots/gallery.h"
#include "plots/plots.h"
#include "plots/report_tables.h"
#include "plots/spread.h"
#include "support/alloc.h"

typedef struct report {
    const chosen_run *runs;
    size_t run_count;
    charts charts;
    text *pictures; /* one for each chart; empty without gnuplot */
} report;

/* As an image rather than as inline SVG, which could run scripts and clash over ids. */
static void add_picture(text *out, const chart *drawn, const text *svg) {
    text_addf(out, "<figure class=\"scroll\" id=\"%s\"><img alt=\"", drawn->name.chars);
    add_escaped(out, drawn->title.chars);
    text_add(out, "\" src=\"data:image/svg+xml;base64,");
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < svg->length; i += 3) {
        size_t bytes = svg->length - i < 3 ? svg->length - i : 3;
        uint32_t bits = 0;
        for (size_t k = 0; k < bytes; k++)
            bits |= (uint32_t)(unsigned char)svg->chars[i + k] << (16 - 8 * k);
        for (size_t k = 0; k < 4; k++)
            text_add_bytes(out, k <= bytes ? &digits[bits >> (18 - 6 * k) & 63] : "=", 1);
    }
    text_add(out, "\"></figure>\n");
}

static bool is_about(const chart *drawn, const char *problem) {
    return same(drawn->problem.chars, make_label("%s", problem).chars);
}

static void add_findings(text *out, const report *from, const char *problem) {
    text_add(out, "<ul>\n");
    size_t listed = 0;
    for (size_t c = 0; c < from->charts.count; c++) {
        const chart *drawn = &from->charts.items[c];
        if (!is_about(drawn, problem) || !drawn->findings.count)
            continue;
        listed++;
        text_add(out, "<li>");
        for (size_t i = 0; i < drawn->findings.count; i++)
            add_element(out, "p", drawn->findings.items[i]);
        text_add(out, "<small>");
        add_escaped(out, drawn->subtitles.items[SUBTITLE_CASE]);
        if (from->run_count > 1) {
            text_add(out, " · ");
            add_escaped(out, drawn->subtitles.items[SUBTITLE_HARDWARE]);
        }
        if (from->pictures[c].length)
            text_addf(out, " · <a href=\"#%s\">chart</a>", drawn->name.chars);
        text_add(out, "</small></li>\n");
    }
    if (!listed)
        add_element(out, "li", "No rung has a time to report.");
    text_add(out, "</ul>\n");
}

static void add_run_heading(text *out, const report *from, size_t index) {
    if (from->run_count > 1)
        add_element(out, "h3", run_name(from->runs, from->run_count, index).chars);
}

static void add_problem(text *out, const report *from, const char *problem) {
    add_element(out, "h2", problem);
    for (size_t c = 0; c < from->charts.count; c++)
        if (is_about(&from->charts.items[c], problem) && from->pictures[c].length)
            add_picture(out, &from->charts.items[c], &from->pictures[c]);
    for (size_t r = 0; r < from->run_count; r++) {
        groups problems = group_rows(from->runs[r].rows, FIELD_BIT(FIELD_PROBLEM));
        for (size_t p = 0; p < problems.count; p++)
            if (same(problems.items[p].items[0]->field[FIELD_PROBLEM], problem)) {
                add_run_heading(out, from, r);
                if (is_survey(from->runs[r].run))
                    add_spreads_table(out, from->runs[r].run, problems.items[p]);
                add_times_table(out, from->runs[r].run, problems.items[p]);
            }
        groups_free(&problems);
    }
}

static void add_summary(text *out, const report *from, size_t index) {
    const chosen_run *chosen = &from->runs[index];
    size_t timed = 0, failed = 0;
    for (size_t i = 0; i < chosen->rows.count; i++) {
        timed += chosen->rows.items[i]->ok;
        failed += row_failed(chosen->rows.items[i]);
    }
    text where = {0};
    text_add(&where, run_name(from->runs, from->run_count, index).chars);
    const char *facts[] = {hardware_name(chosen->run, false), hardware_name(chosen->run, true),
                           machine_fact(chosen->run, "date"), machine_fact(chosen->run, "label")};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (*facts[i])
            text_add_item(&where, " · ", facts[i]);
    text_add(out, "<p>");
    add_escaped(out, text_string(&where));
    text_addf(
        out, "<br>Rows: %zu timed, <a href=\"#failures\"%s>%zu failed and %zu skipped</a>.</p>\n",
        timed, failed ? " class=\"failed\"" : "", failed, chosen->rows.count - timed - failed);
    text_free(&where);
}

/* Those of charts that span problems come first, and then the problems. */
static strings headings_of(const report *from) {
    strings headings = {0}, problems = problem_names(from->runs, from->run_count);
    for (size_t c = 0; c < from->charts.count; c++) {
        const chart *one = &from->charts.items[c];
        size_t p = 0;
        while (p < problems.count && !is_about(one, problems.items[p]))
            p++;
        if (p == problems.count)
            strings_add_once(&headings, one->problem.chars);
    }
    for (size_t p = 0; p < problems.count; p++)
        strings_add(&headings, problems.items[p]);
    strings_free(&problems);
    return headings;
}

static void fill_page(text *page, const report *from) {
    blanks list = {0};
    strings problems = headings_of(from);
    for (size_t p = 0; p < problems.count; p++) {
        add_element(blank(&list, "findings"), "h3", problems.items[p]);
        add_findings(blank(&list, "findings"), from, problems.items[p]);
        add_problem(blank(&list, "problems"), from, problems.items[p]);
    }
    for (size_t r = 0; r < from->run_count; r++) {
        add_summary(blank(&list, "summary"), from, r);
        add_run_heading(blank(&list, "failures"), from, r);
        add_failures_table(blank(&list, "failures"), &from->runs[r]);
        add_run_heading(blank(&list, "machines"), from, r);
        add_machine_table(blank(&list, "machines"), from->runs[r].run);
    }
    if (!gnuplot_is_installed())
        add_element(
            blank(&list, "summary"), "p",
            "This page has no charts, because gnuplot was not installed where it was made.");
    fill_template(page, template_report_html, &list);
    strings_free(&problems);
}

bool write_report(const chosen_run *runs, size_t count, bool every_case, text *page, failure *why) {
    report made = {runs, count,
                   find_charts(runs, count, &(chart_options){.every_case = every_case})};
    made.pictures = must_calloc(made.charts.count, sizeof *made.pictures);
    canvas on = {.formats = strings_split("svg", ',')};
    bool ok = !gnuplot_is_installed() || render_charts(&made.charts, &on, made.pictures, why);
    if (ok)
        fill_page(page, &made);
    for (size_t i = 0; i < made.charts.count; i++)
        text_free(&made.pictures[i]);
    free(made.pictures);
    strings_free(&on.formats);
    charts_free(&made.charts);
    return ok;
}
