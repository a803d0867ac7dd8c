#include "plots/report_tables.h"

#include <string.h>

#include "plots/kinds/slice.h"
#include "plots/spread.h"

/* A browser slows to a crawl on much more. */
enum { MOST_ROWS = 3000 };

void add_escaped(text *out, const char *string) {
    text printable = {0};
    text_add_printable(&printable, string);
    for (const char *c = text_string(&printable); *c; c++) {
        if (strchr("<>&\"'", *c))
            text_addf(out, "&#%d;", *c);
        else
            text_add_bytes(out, c, 1);
    }
    text_free(&printable);
}

void add_element(text *out, const char *tag, const char *string) {
    text_addf(out, "<%s>", tag);
    add_escaped(out, string);
    text_addf(out, "</%s>", tag);
}

/* Sorts by its value rather than by its text; empty if the value is 0. */
static void add_number(text *out, double value, label shown) {
    text_addf(out, "<td data-value=\"%.17g\">", value);
    add_escaped(out, value > 0 ? shown.chars : "");
    text_add(out, "</td>");
}

static void open_table(text *out, const strings *headings) {
    text_add(out, "<div class=\"scroll\"><table class=\"sortable\"><thead><tr>");
    for (size_t i = 0; i < headings->count; i++) {
        text_add(out, "<th>");
        add_element(out, "button", headings->items[i]);
        text_add(out, "</th>");
    }
    text_add(out, "</tr></thead><tbody>\n");
}

static void close_table(text *out, size_t count) {
    text_add(out, "</tbody></table></div>\n");
    if (count > MOST_ROWS)
        text_addf(out,
                  "<p>These are the first %d of %zu rows. results.csv has all of them, and options "
                  "such as --size and --rung choose others.</p>\n",
                  MOST_ROWS, count);
}

static void add_times_row(text *out, const saved_run *run, const saved_row *row, field_set fields) {
    text_add(out, "<tr>");
    for (size_t field = 0; field < run->field_names.count; field++) {
        if (field == FIELD_N && (fields & FIELD_BIT(field)))
            add_number(out, (double)row->n, size_label(row->n));
        else if (fields & FIELD_BIT(field))
            add_element(out, "td", row->field[field]);
    }
    add_number(out, row->median_s, time_label(row->median_s));
    double scatter = (row->q3_s - row->q1_s) / row->median_s;
    add_number(out, scatter, percent_label(scatter));
    add_number(out, throughput_of(row), figure_label(throughput_of(row)));
    add_number(out, row->of_ceiling, percent_label(row->of_ceiling));
    double speed = row->rival ? row->rival->median_s / row->median_s : 0;
    add_number(out, speed, ratio_label(speed));
    add_element(out, "td", row->rival ? row->rival->field[FIELD_RUNG] : "");
    text notes = {0};
    text_add(&notes, row->note);
    if (*row->throttle)
        text_add_item(&notes, "; ", make_label("throttled: %s", row->throttle).chars);
    add_element(out, "td", text_string(&notes));
    text_free(&notes);
    text_add(out, "</tr>\n");
}

void add_times_table(text *out, const saved_run *run, rows problem) {
    rows timed = {0};
    for (size_t i = 0; i < problem.count; i++)
        if (problem.items[i]->ok)
            rows_add(&timed, problem.items[i]);
    if (!timed.count)
        return;
    field_set fields = differing_fields(run, timed) | FIELD_BIT(FIELD_RUNG);
    text_addf(out, "<details%s><summary>Table of %zu timed row%s</summary>",
              timed.count <= 60 ? " open" : "", timed.count, timed.count == 1 ? "" : "s");
    add_element(out, "p", case_in_words(run, timed.items[0], ~fields).chars);

    strings headings = {0};
    for (size_t field = 0; field < run->field_names.count; field++)
        if (fields & FIELD_BIT(field))
            strings_add(&headings, run->field_names.items[field]);
    const char *const figures[] = {"median",     "spread", throughput_unit(timed.items[0]),
                                   "of ceiling", "speed",  "against",
                                   "notes",      NULL};
    for (const char *const *figure = figures; *figure; figure++)
        strings_add(&headings, *figure);
    open_table(out, &headings);
    for (size_t i = 0; i < timed.count && i < MOST_ROWS; i++)
        add_times_row(out, run, timed.items[i], fields);
    close_table(out, timed.count);
    text_add(out, "</details>\n");
    strings_free(&headings);
    rows_free(&timed);
}

static void add_spread_row(text *out, const saved_run *run, spread found, yardstick by) {
    const saved_row *worst = found.cases.items[0];
    text command = {0};
    add_rerun_command(&command, run, worst);
    text_add(out, "<tr>");
    add_element(out, "td", worst->field[FIELD_RUNG]);
    add_element(out, "td", yardstick_name(worst, by).chars);
    add_number(out, (double)found.cases.count, make_label("%zu", found.cases.count));
    add_number(out, found.typical, yardstick_figure(found.typical, by));
    add_number(out, figure_by(worst, by), yardstick_figure(figure_by(worst, by), by));
    add_element(out, "td", command.chars);
    text_add(out, "</tr>\n");
    text_free(&command);
}

void add_spreads_table(text *out, const saved_run *run, rows problem) {
    groups rungs = group_rows(problem, FIELD_BIT(FIELD_RUNG) | FIELD_BIT(FIELD_CACHE) |
                                           FIELD_BIT(FIELD_SCOPE));
    strings headings = strings_split("rung,figure,cases,typical,worst,the worst case", ',');
    add_element(out, "p",
                "Each rung's median and worst case. To run one again, add any --plugin and file "
                "options that the survey had.");
    open_table(out, &headings);
    for (size_t i = 0; i < rungs.count * YARDSTICKS; i++) {
        yardstick by = (yardstick)(i % YARDSTICKS);
        spread found = spread_of(run, rungs.items[i / YARDSTICKS], by);
        if (found.cases.count)
            add_spread_row(out, run, found, by);
        rows_free(&found.cases);
    }
    close_table(out, 0);
    strings_free(&headings);
    groups_free(&rungs);
}

static bool same_reason(const saved_row *a, const saved_row *b) {
    return a->status == b->status && a->detail == b->detail;
}

/* Adds a line for each stretch of one rung's rows with one reason, and counts the lines. */
static void add_reasons(text *out, const saved_run *run, rows rung, size_t *lines) {
    for (size_t first = 0, end = 1; first < rung.count; first = end++) {
        const saved_row *row = rung.items[first];
        while (end < rung.count && same_reason(row, rung.items[end]))
            end++;
        if (++*lines > MOST_ROWS)
            continue;
        text_add(out, row_failed(row) ? "<tr class=\"failed\">" : "<tr>");
        add_element(out, "td", row->field[FIELD_PROBLEM]);
        add_element(out, "td", row->field[FIELD_RUNG]);
        add_element(out, "td", row->status);
        add_number(out, (double)(end - first), make_label("%zu", end - first));
        add_element(out, "td", row->detail);
        add_element(out, "td", case_in_words(run, row, run->case_fields | run->knob_fields).chars);
        text_add(out, "</tr>\n");
    }
}

void add_failures_table(text *out, const chosen_run *chosen) {
    text body = {0};
    size_t lines = 0;
    for (int failed = 1; failed >= 0; failed--) {
        rows untimed = {0};
        for (size_t i = 0; i < chosen->rows.count; i++)
            if (!chosen->rows.items[i]->ok && row_failed(chosen->rows.items[i]) == failed)
                rows_add(&untimed, chosen->rows.items[i]);
        groups rungs = group_rows(untimed, FIELD_BIT(FIELD_PROBLEM) | FIELD_BIT(FIELD_RUNG));
        for (size_t i = 0; i < rungs.count; i++)
            add_reasons(&body, chosen->run, rungs.items[i], &lines);
        groups_free(&rungs);
        rows_free(&untimed);
    }
    strings headings = strings_split("problem,rung,status,rows,why,first case", ',');
    if (lines) {
        open_table(out, &headings);
        text_add(out, text_string(&body));
        close_table(out, lines);
    } else {
        add_element(out, "p", "No rung failed, and none was skipped.");
    }
    for (size_t i = 0; i < chosen->run->warnings.count; i++)
        add_element(out, "p", chosen->run->warnings.items[i]);
    strings_free(&headings);
    text_free(&body);
}

void add_machine_table(text *out, const saved_run *run) {
    if (!run->keys.count)
        add_element(out, "p", "These results came without machine.txt.");
    text_add(out, "<dl>\n");
    for (size_t i = 0; i < run->keys.count; i++) {
        add_element(out, "dt", run->keys.items[i]);
        add_element(out, "dd", run->values.items[i]);
    }
    text_add(out, "</dl>\n");
}
