#include "driver/lab/feedback.h"

#include <stdlib.h>

#include "plots/label.h"

void add_heading(text *out, const group *part, const mark *found) {
    text_addf(out, "%s%s: %.10g of %.10g points, %s", part->name, part->hidden ? " (hidden)" : "",
              points_of(part, found), most_points_of(part), mark_verdict_name(found->verdict));
}

static int slowest_first(const void *left, const void *right) {
    double a = ((const rival *)left)->seconds.value, b = ((const rival *)right)->seconds.value;
    return (a < b) - (a > b);
}

static void add_ladder(text *out, const speed *timed, const char *unit) {
    static const char you[] = "> yours";
    rival places[MOST_RIVALS + 1] = {{.seconds = timed->seconds}};
    memcpy(places[0].rung, you, sizeof you);
    memcpy(places + 1, timed->rivals, timed->rival_count * sizeof *places);
    qsort(places, timed->rival_count + 1, sizeof *places, slowest_first);
    text_addf(out, "Your place on the ladder, slowest first, in %s:\n", unit);
    double billions = (double)timed->work / 1e9;
    for (const rival *one = places; one <= places + timed->rival_count; one++)
        text_addf(out, "  %s%-*s %8s  (%s to %s)\n", same(one->rung, you) ? "" : "  ",
                  same(one->rung, you) ? 24 : 22, one->rung,
                  figure_label(billions / one->seconds.value).chars,
                  figure_label(billions / one->seconds.high).chars,
                  figure_label(billions / one->seconds.low).chars);
}

static void add_speed(text *out, const group *part, const mark *found) {
    const bench_case *job = &part->cases.cases->job;
    const speed *timed = &found->timed;
    estimate share = share_of_ceiling(found);
    text title = {0}, caveats = {0};
    describe_case(job, &title);
    text_addf(out, "Timed on %s%s.\n", make_label("%s", title.chars).chars,
              timed->end_to_end ? ", end-to-end: allocation and transfers are in the time" : "");
    text_addf(out, "A call takes %s (%s to %s, from %zu samples).\n",
              time_label(timed->seconds.value).chars, time_label(timed->seconds.low).chars,
              time_label(timed->seconds.high).chars, timed->samples);
    if (share.value > 0)
        text_addf(out, "That is %s of the ceiling (%s to %s).\n", percent_label(share.value).chars,
                  percent_label(share.low).chars, percent_label(share.high).chars);
    for (size_t i = 0; i < part->goals_typed.count; i++) {
        bool given = reach_of(found, part->goals[i]) != REACH_MISSED;
        text_addf(out, "Reaching %s: %.10g of %.10g points.\n", part->goals_typed.items[i],
                  given ? part->goal_points.items[i] : 0, part->goal_points.items[i]);
    }
    add_caveats(&caveats, part, found);
    if (caveats.length)
        text_addf(out, "Note on %s.\n", caveats.chars);
    add_ladder(out, timed, rate_unit_of(job->problem));
    if (timed->slowness[0])
        text_addf(out, "%s\n", make_label("%s", timed->slowness).chars);
    text_free(&title);
    text_free(&caveats);
}

void add_feedback(text *out, const lab *task, const student *self, size_t group_index) {
    const mark *found = &self->marks[group_index];
    const char *words = self->words.items[group_index];
    if (found->timed.samples)
        add_speed(out, &task->groups[group_index], found);
    else if (found->cases && !task->groups[group_index].timed)
        text_addf(out, "Right in %zu of %zu cases.\n", found->cases_passed, found->cases);
    if (found->verdict == MARK_PASSED)
        return;
    text_add_printable(out, found->first_failure.message);
    text_add(out, "\n");
    if (*words && (found->built || group_index == 0 || task->groups[0].hidden))
        text_addf(out, "%s:\n%s", found->built ? "Your program's last words" : "The compiler said",
                  words);
}
