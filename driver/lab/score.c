#include "driver/lab/score.h"

#include <stdlib.h>

#include "plots/label.h"
#include "results/csv.h"
#include "support/alloc.h"

double points_of(const group *part, const mark *found) {
    double points = found->verdict == MARK_PASSED ? part->points : 0;
    for (size_t i = 0; i < part->goal_points.count; i++)
        if (reach_of(found, part->goals[i]) != REACH_MISSED)
            points += part->goal_points.items[i];
    return points;
}

score score_of(const lab *task, const student *self) {
    score total = {0};
    for (size_t i = 0; i < task->count; i++) {
        total.points += points_of(&task->groups[i], &self->marks[i]);
        total.most += most_points_of(&task->groups[i]);
        if (!total.first_failed && self->marks[i].verdict != MARK_PASSED) {
            total.first_failed = &self->marks[i];
            total.failed_in = &task->groups[i];
        }
    }
    return total;
}

static void add_caveat(text *out, const group *part, const char *subject, const char *words) {
    text_addf(out, "%s%s: %s%s", out->length ? "; " : "", part->name, subject, words);
}

void add_caveats(text *out, const group *part, const mark *found) {
    for (size_t i = 0; found->timed.samples && i < part->goals_typed.count; i++) {
        const char *goal = part->goals_typed.items[i];
        if (reach_of(found, part->goals[i]) == REACH_UNSURE)
            add_caveat(out, part, goal, " is too close to call, so the points are given");
        if (part->goals[i].kind == TARGET_RUNG && !speed_against(found, goal).value)
            add_caveat(out, part, goal, " could not be timed here, so its points are not given");
    }
    if (found->timed.apart)
        add_caveat(out, part, "", "it failed beside the class, and was timed alone");
    if (found->timed.remark[0])
        add_caveat(out, part, "", found->timed.remark);
}

static void add_figure_columns(strings *columns, const group *part, const char *figure) {
    static const char *const ends[] = {"", "_low", "_high"};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        APPEND(columns->items, columns->count, must_format("%s.%s%s", part->name, figure, ends[i]));
}

strings class_columns(const lab *task) {
    strings columns =
        strings_split("student,points,max_points,verdict,target_met,first_failure,note,file", ',');
    for (const group *part = task->groups; part < task->groups + task->count; part++) {
        APPEND(columns.items, columns.count, must_format("%s.points", part->name));
        if (!part->timed)
            continue;
        add_figure_columns(&columns, part, "median_s");
        add_figure_columns(&columns, part,
                           part->cases.cases->job.problem->counts_operations ? "gop_per_s"
                                                                             : "gb_per_s");
        add_figure_columns(&columns, part, "of_ceiling");
        APPEND(columns.items, columns.count, must_format("%s.samples", part->name));
        APPEND(columns.items, columns.count, must_format("%s.scope", part->name));
    }
    return columns;
}

static void add_words(strings *cells, const char *words) {
    text printable = {0};
    text_add_printable(&printable, words);
    strings_add(cells, text_string(&printable));
    text_free(&printable);
}

static void add_number(strings *cells, double number) {
    strings_add(cells, make_label("%.10g", number).chars);
}

static void add_speed(strings *cells, const mark *found) {
    const estimate all[] = {found->timed.seconds, giga_rate_of(found), share_of_ceiling(found)};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const double ends[] = {all[i].value, all[i].low, all[i].high};
        for (size_t j = 0; j < COUNT_OF(ends); j++)
            strings_add(cells, ends[j] > 0 ? make_label("%.6g", ends[j]).chars : "");
    }
    add_number(cells, (double)found->timed.samples);
    strings_add(cells, !found->timed.samples     ? ""
                       : found->timed.end_to_end ? "end-to-end"
                                                 : "kernel");
}

void add_student_record(text *csv, const lab *task, const student *self) {
    score total = score_of(task, self);
    const mark *failed = total.first_failed;
    text reason = {0}, note = {0};
    if (failed)
        text_addf(&reason, "%s: %s", total.failed_in->name, failed->first_failure.message);
    for (size_t i = 0; i < task->count; i++)
        add_caveats(&note, &task->groups[i], &self->marks[i]);
    strings cells = {0};
    add_words(&cells, self->name);
    add_number(&cells, total.points);
    add_number(&cells, total.most);
    add_words(&cells, mark_verdict_name(failed ? failed->verdict : MARK_PASSED));
    add_words(&cells, total.points < total.most ? "no" : "yes");
    add_words(&cells, text_string(&reason));
    add_words(&cells, text_string(&note));
    add_words(&cells, self->path);
    for (size_t i = 0; i < task->count; i++) {
        add_number(&cells, points_of(&task->groups[i], &self->marks[i]));
        if (task->groups[i].timed)
            add_speed(&cells, &self->marks[i]);
    }
    csv_add_record(csv, &cells);
    strings_free(&cells);
    text_free(&reason);
    text_free(&note);
}
