/* A student's feedback as files. */
#include <stdlib.h>

#include "driver/lab/feedback.h"
#include "driver/lab/folders.h"
#include "plots/report_tables.h"

static const char PAGE_START[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>Feedback</title>\n"
    "<style>\nbody { font-family: sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }\n"
    "h2 { font-size: 1.1em; border-left: 0.4em solid #d55e00; padding-left: 0.5em }\n"
    "h2.full { border-color: #009e73 }\npre { white-space: pre-wrap; margin-left: 1em }\n"
    "</style>\n";

static void add_page(text *out, const lab *task, const student *self) {
    score total = score_of(task, self);
    text_addf(out, "%s<h1>", PAGE_START);
    add_escaped(out, self->name);
    text_addf(out, ": %.10g of %.10g points</h1>\n", total.points, total.most);
    for (size_t i = 0; i < task->count; i++) {
        const group *part = &task->groups[i];
        text words = {0};
        add_feedback(&words, task, self, i);
        strings lines = strings_split(text_string(&words), '\n');
        text_add(out, points_of(part, &self->marks[i]) < most_points_of(part)
                          ? "<h2>"
                          : "<h2 class=\"full\">");
        add_heading(out, part, &self->marks[i]);
        text_add(out, "</h2>\n<pre>");
        for (size_t j = 0; j < lines.count; j++) {
            text_add(out, j ? "\n" : "");
            add_escaped(out, lines.items[j]);
        }
        text_add(out, "</pre>\n");
        strings_free(&lines);
        text_free(&words);
    }
    text_add(out, "</html>\n");
}

/* The words are valid UTF-8 already. */
static void add_json_text(text *out, const char *words) {
    text_add(out, "\"");
    for (const char *c = words; *c; c++)
        text_addf(out, (unsigned char)*c < ' ' || strchr("\"\\<>&", *c) ? "\\u%04x" : "%c", *c);
    text_add(out, "\"");
}

static void add_test(text *out, const lab *task, const student *self, size_t index) {
    const group *part = &task->groups[index];
    const mark *found = &self->marks[index];
    double points = points_of(part, found), most = most_points_of(part);
    text words = {0};
    add_feedback(&words, task, self, index);
    text_addf(
        out,
        "%s\n    {\"name\": \"%s\", \"score\": %.10g, \"max_score\": %.10g, \"status\": \"%s\", "
        "\"visibility\": \"%s\",\n     \"output\": ",
        index ? "," : "", part->name, points, most,
        found->verdict == MARK_PASSED && points >= most ? "passed" : "failed",
        part->hidden ? "after_published" : "visible");
    add_json_text(out, text_string(&words));
    text_add(out, "}");
    text_free(&words);
}

/* The formats are named, so that Gradescope takes nothing that a student printed for markup. */
static void add_results(text *out, const lab *task, const student *self) {
    text_addf(
        out,
        "{\n  \"score\": %.10g,\n  \"stdout_visibility\": \"hidden\",\n"
        "  \"test_output_format\": \"text\",\n  \"test_name_format\": \"text\",\n  \"tests\": [",
        score_of(task, self).points);
    for (size_t i = 0; i < task->count; i++)
        add_test(out, task, self, i);
    text_add(out, "\n  ],\n  \"leaderboard\": [");
    const char *separator = "";
    for (size_t i = 0; i < task->count; i++) {
        const group *part = &task->groups[i];
        const mark *found = &self->marks[i];
        if (!part->timed || part->hidden)
            continue;
        text_addf(out, "%s\n    {\"name\": \"%s (%s)\", \"value\": %.6g}", separator, part->name,
                  rate_unit_of(part->cases.cases->job.problem), giga_rate_of(found).value);
        separator = ",";
    }
    text_add(out, "\n  ]\n}\n");
}

bool save_feedback(const char *folder, const lab *task, const student *self, failure *why) {
    text page = {0}, results = {0};
    add_page(&page, task, self);
    add_results(&results, task, self);
    bool ok = write_into(folder, "feedback.html", &page, why) &&
              write_into(folder, "results.json", &results, why);
    text_free(&page);
    text_free(&results);
    return ok;
}
