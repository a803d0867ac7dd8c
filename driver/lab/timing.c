/* Loads a class's submissions into one process, and races them there. */
#include <stdio.h>
#include <stdlib.h>

#include "driver/lab/student.h"
#include "driver/plugin/load.h"
#include "driver/profile/count.h"
#include "support/alloc.h"

typedef struct field {
    heat timed;
    size_t group_index;
    student *students;
    size_t count;
} field;

static void explain(const heat *timed, const entrant *one) {
    speed *found = &one->found->timed;
    plan alone = {0};
    text sentence = {0};
    failure unused;
    if (found->samples &&
        plan_heat(timed, one->rung->name, found->end_to_end, 1, &alone, &unused) &&
        alone.cases->count && explain_slowness(alone.cases, alone.cases->contenders, &sentence))
        snprintf(found->slowness, sizeof found->slowness, "%s", sentence.chars);
    plan_free(&alone);
    text_free(&sentence);
}

static void load_and_race(void *context) {
    const field *self = context;
    entrant *entrants = NULL;
    size_t count = 0;
    for (student *one = self->students; one < self->students + self->count; one++) {
        mark *found = &one->marks[self->group_index];
        size_t first = registered_rung_count();
        failure why;
        if (found->verdict != MARK_PASSED)
            continue;
        if (load_built_plugin(&one->built, &why) &&
            first + found->rung_place < registered_rung_count())
            APPEND(entrants, count, (entrant){registered_rung(first + found->rung_place), found});
        else
            record_failure(found, MARK_INVALID, why.message);
    }
    if (count)
        run_race(&self->timed, entrants, count);
    for (size_t i = 0; i < count; i++)
        explain(&self->timed, &entrants[i]);
    free(entrants);
}

/* In company, a fault may be another student's doing. Only a failure alone counts. */
static void time_alone(field *one, const mark *checked, limits allowed) {
    mark *found = &one->students->marks[one->group_index];
    double seconds = allowed.time_limit + allowed.resample_seconds;
    *found = *checked;
    confined run = confine(load_and_race, one, seconds, NULL);
    if (!found->timed.samples)
        record_ending(found, run, seconds);
}

void time_class(const lab *task, size_t group_index, limits allowed, student *students,
                size_t count) {
    field all = {heat_of(&task->groups[group_index], allowed), group_index, students, count};
    mark *checked = must_calloc(count, sizeof *checked);
    for (size_t i = 0; i < count; i++)
        checked[i] = students[i].marks[group_index];
    if (count > 1)
        confine(load_and_race, &all, allowed.time_limit * (double)count + allowed.resample_seconds,
                NULL);
    for (size_t i = 0; i < count; i++) {
        speed *found = &students[i].marks[group_index].timed;
        if (checked[i].verdict != MARK_PASSED || found->samples)
            continue;
        time_alone(&(field){all.timed, group_index, &students[i], 1}, &checked[i], allowed);
        found->apart = count > 1 && found->samples;
    }
    free(checked);
}
