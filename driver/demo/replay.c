/* Plays one case of a saved run. Every figure comes from the recording. */
#include <stdlib.h>

#include "driver/bundle.h"
#include "driver/demo/demo.h"
#include "driver/demo/excerpt.h"
#include "driver/plan/contenders.h"
#include "model/workload.h"
#include "plots/kinds/slice.h"
#include "results/csv.h"
#include "results/load.h"
#include "results/record.h"
#include "results/rows.h"
#include "support/alloc.h"
#include "support/files.h"

/* Beyond this, making the data again would keep the audience waiting. */
enum { MOST_RECOMPUTED = 1 << 26 };
enum { LADDER_PROBLEM, LADDER_RUNG, LADDER_IDEA, LADDER_WORK, LADDER_DEPTH, LADDER_SOURCE };

typedef struct recording {
    saved_run run;
    text ladder_table;
    rows played; /* one case */
} recording;

static void recording_free(recording *self) {
    rows_free(&self->played);
    text_free(&self->ladder_table);
    saved_run_free(&self->run);
    *self = (recording){0};
}

static size_t rungs_in(rows one_case) {
    groups by_rung = group_rows(one_case, FIELD_BIT(FIELD_RUNG));
    size_t count = by_rung.count;
    groups_free(&by_rung);
    return count;
}

/* The case with the most rungs, and of those the largest. */
static void choose_case(recording *self, const problem *task) {
    rows all = all_rows(&self->run), best = {0};
    groups cases = group_rows(all, self->run.case_fields);
    for (const rows *one = cases.items; one < cases.items + cases.count; one++) {
        size_t count = rungs_in(*one), most = rungs_in(best);
        if (same(one->items[0]->field[FIELD_PROBLEM], task->name) &&
            (!best.count || count > most || (count == most && one->items[0]->n > best.items[0]->n)))
            best = *one;
    }
    for (size_t i = 0; i < best.count; i++)
        rows_add(&self->played, best.items[i]);
    groups_free(&cases);
    rows_free(&all);
}

static bool open_recording(recording *self, const char *folder, const problem *task, failure *why) {
    if (!load_run(folder, &self->run, why))
        return false;
    failure unused;
    read_in_folder(self->run.folder, "ladder.csv", &self->ladder_table, &unused);
    choose_case(self, task);
    return self->played.count || fail(why, "%s holds no run of %s", folder, task->name);
}

static bool open_shipped(recording *self, const problem *task, failure *why) {
    bool any = false;
    for (const bundled_file *file = BUNDLE; file->path; file++) {
        if (!ends_with(file->path, "/demo/results.csv"))
            continue;
        char *glob = must_format("%.*s*", (int)(basename(file->path) - file->path), file->path);
        char *folder = make_temporary_folder(why);
        bool unpacked = folder && unpack_bundled(glob, "/demo/", folder, why);
        bool found = unpacked && open_recording(self, folder, task, why);
        if (folder)
            remove_folder(folder);
        free(folder);
        free(glob);
        if (found || !unpacked)
            return found;
        recording_free(self);
        any = true;
    }
    return fail(
        why, "%s%s; record one with `rungs run %s --preset demo --out DIR`, and give --replay DIR",
        any ? "the shipped recording lacks " : "this build has no recording", any ? task->name : "",
        task->name);
}

static void add_option(arguments *given, const char *name, const char *value) {
    if (!*value)
        return;
    strings_add(&given->names, name);
    strings_add(&given->values, value);
}

/* A recording holds no data, but a generator gives the same bytes on every machine. */
static void show_recomputed_data(const show *self, const saved_run *run, const saved_row *sample) {
    const char *data = sample->field[FIELD_DATA];
    if (sample->n > MOST_RECOMPUTED ||
        (takes_data(self->task) && (!names_generator(data) || !*sample->seed)))
        return;
    arguments given = {0};
    strings_add(&given.operands, self->task->name);
    add_option(&given, "data", data);
    add_option(&given, "seed", sample->seed);
    add_option(&given, "size", sample->field[FIELD_N]);
    for (size_t i = FIXED_FIELDS; i < run->first_knob; i++)
        if (parameter_index(self->task, run->field_names.items[i]) >= 0)
            add_option(&given, run->field_names.items[i], sample->field[i]);
    plan made;
    failure unused;
    if (plan_make(&(plan_request){&given, PRESET_DEMO, "cpu/ceiling"}, &made, &unused)) {
        bench_case *job = &made.cases[0].job;
        if (job->problem->solve && workload_make(job, 0, &unused))
            printf("Its data and the reference's answer, recomputed here from the recorded "
                   "case:\n%s",
                   excerpt_of(job).lines);
        workload_free(job);
    }
    plan_free(&made);
    arguments_free(&given);
}

static void show_opening(const show *self, const recording *tape) {
    const saved_run *run = &tape->run;
    const char *cpu = hardware_name(run, false), *gpu = hardware_name(run, true);
    const char *date = machine_fact(run, "date");
    text line = {0};
    text_addf(&line, "RECORDED, not live: measured%s%.10s on %s%s%s.", *date ? " " : "", date, gpu,
              *gpu && *cpu ? " and " : "", *cpu || *gpu ? cpu : "unnamed hardware");
    print_prose(&self->out, INK_WARNING, "", 0, line.chars);
    text_free(&line);
    const saved_row *first = tape->played.items[0];
    describe_fields(&line, run, first,
                    worth_saying(run, first, run->case_fields & ~FIELD_BIT(FIELD_PROBLEM)));
    show_title(self, text_string(&line));
    text_free(&line);
    if (*first->note)
        print_prose(&self->out, INK_PLAIN, "", 0, first->note);
    show_recomputed_data(self, run, first);
}

/* As the recording describes the rung, else as this build does. The card points into `cells`. */
static rung_card card_for(const recording *tape, const problem *task, const saved_row *one,
                          strings *cells) {
    const char *name = one->field[FIELD_RUNG];
    rung_card card = {name, "", "", "", "", "", one->role == SAVED_BASELINE};
    for (const char *cursor = text_string(&tape->ladder_table); *cursor; strings_free(cells)) {
        if (!csv_read_record(&cursor, ',', cells))
            break;
        char **cell = cells->items;
        if (cells->count <= LADDER_SOURCE || !same(cell[LADDER_PROBLEM], task->name) ||
            !same(cell[LADDER_RUNG], name))
            continue;
        const char *source = bundled(cell[LADDER_SOURCE]);
        return (rung_card){name,
                           cell[LADDER_IDEA],
                           cell[LADDER_WORK],
                           cell[LADDER_DEPTH],
                           cell[LADDER_SOURCE],
                           source ? source : "",
                           card.is_baseline};
    }
    ladder built_in = ladder_of(task);
    for (size_t i = 0; i < built_in.count; i++)
        if (same(built_in.entries[i].rung->name, name))
            card = card_of_entry(&built_in.entries[i]);
    free(built_in.entries);
    return card;
}

/* A failure at any setting, else the fastest. */
static const saved_row *telling_row(rows settings) {
    for (size_t i = 0; i < settings.count; i++)
        if (row_failed(settings.items[i]))
            return settings.items[i];
    const saved_row *fastest = fastest_row(settings);
    return fastest ? fastest : settings.items[0];
}

static rung_result result_of(const saved_row *one, const char *knobs) {
    return (rung_result){one->status, one->detail,   knobs,
                         "",          one->median_s, one->ok ? throughput_of(one) : 0,
                         one->counted};
}

static void play_rung(show *self, const recording *tape, const saved_row *one) {
    strings cells = {0};
    text knobs = {0};
    rung_card card = card_for(tape, self->task, one, &cells);
    describe_fields(&knobs, &tape->run, one, tape->run.knob_fields);
    rung_result result = result_of(one, text_string(&knobs));
    show_card(self, &card);
    show_result(self, &card, &result);
    text_free(&knobs);
    strings_free(&cells);
}

typedef struct recorded_side {
    const saved_row *ceiling;
    rows rungs; /* one row each; none if the side did not run */
} recorded_side;

static recorded_side side_in(const recording *tape, side which, const char *chosen) {
    recorded_side found = {0};
    bool ran = false;
    groups by_rung = group_rows(tape->played, FIELD_BIT(FIELD_RUNG));
    for (size_t i = 0; i < by_rung.count; i++) {
        const saved_row *one = telling_row(by_rung.items[i]);
        if (one->on_gpu != (which == SIDE_GPU))
            continue;
        ran |= !same(one->status, "skipped");
        if (one->role == SAVED_CEILING)
            found.ceiling = one;
        else if (!chosen || rung_is_listed(chosen, one->field[FIELD_RUNG]))
            rows_add(&found.rungs, one);
    }
    groups_free(&by_rung);
    found.rungs.count = ran ? found.rungs.count : 0;
    return found;
}

static void play(show *self, const recording *tape, const recorded_side sides[SIDE_COUNT]) {
    show_opening(self, tape);
    for (side which = 0; which < SIDE_COUNT; which++) {
        const recorded_side *own = &sides[which];
        rung_result ceiling = own->ceiling ? result_of(own->ceiling, "") : (rung_result){0};
        if (own->rungs.count)
            show_side(self, which, hardware_name(&tape->run, which == SIDE_GPU),
                      own->ceiling ? &ceiling : NULL);
        for (size_t i = 0; i < own->rungs.count; i++) {
            if (!show_goes_on(self))
                return;
            play_rung(self, tape, own->rungs.items[i]);
        }
    }
    if (show_goes_on(self))
        show_summary(self);
}

int climb_recorded(show *self, const char *folder, const char *rungs) {
    recording tape = {0};
    failure why;
    bool ok = folder ? open_recording(&tape, folder, self->task, &why)
                     : open_shipped(&tape, self->task, &why);
    recorded_side sides[] = {side_in(&tape, SIDE_CPU, rungs), side_in(&tape, SIDE_GPU, rungs)};
    ok = ok && (sides[SIDE_CPU].rungs.count || sides[SIDE_GPU].rungs.count ||
                fail(&why, "no %srung of %s ran in the recording", rungs ? "such " : "",
                     self->task->name));
    for (size_t i = 0; ok && i < tape.run.warnings.count; i++)
        complain("%s", tape.run.warnings.items[i]);
    if (ok)
        play(self, &tape, sides);
    rows_free(&sides[SIDE_CPU].rungs);
    rows_free(&sides[SIDE_GPU].rungs);
    recording_free(&tape);
    return !ok ? reject(&why) : self->any_failed ? EXIT_RUNG_FAILED : EXIT_WELL;
}
