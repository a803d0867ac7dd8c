#include "driver/grade/sheet.h"

#include <stdio.h>

#include "driver/cli/wrap.h"
#include "plots/label.h"
#include "results/csv.h"
#include "support/alloc.h"

enum { WIDEST_FILE_COLUMN = 40 };

void begin_sheet(sheet *self, const strings *files) {
    self->file_width = (int)strlen("file");
    for (size_t i = 0; i < files->count; i++) {
        size_t length = character_count(files->items[i]);
        if (length > (size_t)self->file_width && length <= WIDEST_FILE_COLUMN)
            self->file_width = (int)length;
    }
    text title = {0};
    describe_case(self->timed, &title);
    printf("timed on %s\n", title.chars);
    printf("%-*s %-13s %9s %9s %7s %7s %6s%s\n", self->file_width, "file", "verdict", "cases",
           "time", rate_unit_of(self->timed->problem), "ceiling", "vs CUB",
           self->target_typed ? " target" : "");
    fflush(stdout);
    text_free(&title);
}

strings mark_columns(void) {
    return strings_split("file,rung,verdict,built,cases_passed,cases,first_failure,timed_case,"
                         "median_s,gb_per_s,of_ceiling,vs_cub,target,target_met,note",
                         ',');
}

static short_text figure(const char *format, double value, const char *absent) {
    short_text out;
    if (value > 0)
        snprintf(out.chars, sizeof out.chars, format, value);
    else
        snprintf(out.chars, sizeof out.chars, "%s", absent);
    return out;
}

/* A name that is too long for its column gets a line to itself. */
static void print_file_name(const sheet *self, const char *file) {
    int gap = self->file_width - (int)character_count(file);
    printf("%s%s%*s", file, gap < 0 ? "\n" : "", gap < 0 ? self->file_width : gap, "");
}

static void print_mark(const sheet *self, const char *file, const char *reason, const mark *found) {
    print_file_name(self, file);
    char cases[48] = "-";
    if (found->cases)
        snprintf(cases, sizeof cases, "%zu/%zu", found->cases_passed, found->cases);
    printf(" %-13s %9s %9s %7s %7s %6s", mark_verdict_name(found->verdict), cases,
           found->timed.seconds.value > 0 ? format_seconds(found->timed.seconds.value).chars : "-",
           figure(giga_rate_of(found).value < 100 ? "%.2f" : "%.0f", giga_rate_of(found).value, "-")
               .chars,
           figure("%.1f%%", 100 * share_of_ceiling(found).value, "-").chars,
           figure("%.2fx", speed_against(found, QUOTED_BASELINE).value, "-").chars);
    puts(!self->target_typed ? "" : meets_target(found, self->goal) ? " met" : " missed");
    if (found->verdict != MARK_PASSED)
        print_wrapped(stdout, "", 4, reason);
    else if (found->timed.remark[0])
        print_wrapped(stdout, "", 4, found->timed.remark);
    fflush(stdout);
}

void add_mark(sheet *self, const char *file, const mark *found, text *csv) {
    self->passed += found->verdict == MARK_PASSED;
    self->on_target += meets_target(found, self->goal);
    /* One byte that is not UTF-8, as in a name from an old zip file, stops many CSV readers. */
    text name = {0}, reason = {0}, title = {0};
    text_add_printable(&name, file);
    text_add_printable(&reason, found->first_failure.message);
    print_mark(self, text_string(&name), text_string(&reason), found);
    describe_case(self->timed, &title);
    strings cells = {0};
    strings_add(&cells, text_string(&name));
    strings_add(&cells, found->rung);
    strings_add(&cells, mark_verdict_name(found->verdict));
    strings_add(&cells, found->built ? "yes" : "no");
    strings_add(&cells, figure("%.0f", (double)found->cases_passed, "0").chars);
    strings_add(&cells, figure("%.0f", (double)found->cases, "0").chars);
    strings_add(&cells, text_string(&reason));
    strings_add(&cells, title.chars);
    const double figures[] = {found->timed.seconds.value, giga_rate_of(found).value,
                              share_of_ceiling(found).value,
                              speed_against(found, QUOTED_BASELINE).value};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        strings_add(&cells, figure("%.6g", figures[i], "").chars);
    strings_add(&cells, self->target_typed ? self->target_typed : "");
    strings_add(&cells, !self->target_typed ? "" : meets_target(found, self->goal) ? "yes" : "no");
    strings_add(&cells, found->timed.remark);
    csv_add_record(csv, &cells);
    strings_free(&cells);
    text_free(&name);
    text_free(&reason);
    text_free(&title);
}
