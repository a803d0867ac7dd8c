#include "plots/gallery.h"

#include <stdlib.h>
#include <string.h>

#include "plots/kinds/kinds.h"
#include "plots/palette.h"
#include "plots/spread.h"
#include "support/alloc.h"

static const struct {
    chart_kind kind;
    void (*find)(const subject *about);  /* null for the kind that spans runs */
    bool (*takes)(const saved_row *row); /* for a kind that spans problems */
} kinds[] = {
    {{"ladder", "a row with a time"}, find_ladder},
    {{"versus", "CPU and GPU rungs in one case"}, find_versus},
    {{"throughput", "two sizes or more"}, find_throughput},
    {{"time", "two sizes or more"}, find_time},
    {{"crossover", "CPU and GPU rungs at two sizes or more"}, find_crossover},
    {{"knob", "a swept knob, as from `rungs run --block all`"}, find_knobs},
    {{"heatmap", "two knobs swept in one rung"}, find_heatmaps},
    {{"scaling", "a sweep such as `rungs run --threads 1..16`"}, find_scaling},
    {{"data", "two datasets or more at one size"}, find_data},
    {{"gain", "two datasets or more, and a rung such as gpu/raw"}, find_gain},
    {{"parameter", "two values or more of a parameter, as from --bins 16,256"}, find_parameters},
    {{"awkward", "a power of two and a size near it, as from --size 2^24,2^24-3"}, find_awkward},
    {{"counters", "counters.csv, from `rungs profile`"}, find_counters},
    {{"roofline", "a GPU's hardware counters, from `rungs profile`"}, find_roofline},
    {{"codecs", "two decoders on one dataset, such as bdi-decode and fpc-decode"},
     find_codecs,
     decodes_packed_bytes},
    {{"survey", "rungs that were timed beside a baseline or a ceiling"}, find_survey},
    {{"machines", "two results folders that share a case"}, NULL},
};

const chart_kind *chart_kind_at(size_t index) {
    return index < COUNT_OF(kinds) ? &kinds[index].kind : NULL;
}

static label folder_name(const saved_run *run) {
    char *whole = realpath(run->folder, NULL);
    label name = shorten(whole ? basename(whole) : run->folder, 40);
    free(whole);
    return name;
}

label run_name(const chosen_run *runs, size_t count, size_t index) {
    label name = folder_name(runs[index].run);
    for (size_t i = 0; i < count; i++)
        if (i != index && same(folder_name(runs[i].run).chars, name.chars))
            return shorten(runs[index].run->folder, 40);
    return name;
}

strings problem_names(const chosen_run *runs, size_t count) {
    strings names = {0};
    for (size_t r = 0; r < count; r++) {
        groups problems = group_rows(runs[r].rows, FIELD_BIT(FIELD_PROBLEM));
        for (size_t p = 0; p < problems.count; p++)
            strings_add_once(&names, problems.items[p].items[0]->field[FIELD_PROBLEM]);
        groups_free(&problems);
    }
    return names;
}

/* An empty input has no throughput, and no place on a logarithmic axis. */
static rows drawable_rows(rows from, const char *problem) {
    rows drawable = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->n > 0 && same(from.items[i]->field[FIELD_PROBLEM], problem))
            rows_add(&drawable, from.items[i]);
    return drawable;
}

/* A survey's cases differ in everything at once, which leaves the other kinds nothing to follow. */
static bool is_wanted(const chart_options *wanted, size_t kind, const saved_run *run) {
    if (wanted->kinds.count)
        return strings_find(&wanted->kinds, kinds[kind].kind.name) >= 0;
    return !kinds[kind].find || (kinds[kind].find == find_survey) == is_survey(run);
}

static void name_kind(charts *found, size_t kind) {
    for (size_t i = found->count; i > 0 && !found->items[i - 1].kind; i--)
        found->items[i - 1].kind = kinds[kind].kind.name;
}

static bool share_a_side(const subject *subjects, size_t count) {
    size_t having[2] = {0, 0};
    for (size_t i = 0; i < 2 * count; i++) {
        rows timed = timed_on_side(subjects[i / 2].rows, i % 2);
        having[i % 2] += timed.count > 0;
        rows_free(&timed);
    }
    return having[0] > 1 || having[1] > 1;
}

static void chart_problem(const subject *subjects, size_t count, const chart_options *wanted) {
    for (size_t k = 0; k < COUNT_OF(kinds); k++)
        if (!kinds[k].find && count > 1 && is_wanted(wanted, k, subjects->run) &&
            (wanted->kinds.count || share_a_side(subjects, count))) {
            find_machines(subjects, count);
            name_kind(subjects->found, k);
        }
    for (size_t s = 0; s < count; s++)
        for (size_t k = 0; k < COUNT_OF(kinds); k++)
            if (kinds[k].find && !kinds[k].takes && is_wanted(wanted, k, subjects[s].run)) {
                kinds[k].find(&subjects[s]);
                name_kind(subjects->found, k);
            }
}

static void chart_across_problems(subject about, const chart_options *wanted) {
    const rows all = about.rows;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        if (!kinds[k].takes || !is_wanted(wanted, k, about.run))
            continue;
        about.rows = (rows){0};
        for (size_t i = 0; i < all.count; i++)
            if (kinds[k].takes(all.items[i]))
                rows_add(&about.rows, all.items[i]);
        kinds[k].find(&about);
        name_kind(about.found, k);
        rows_free(&about.rows);
    }
}

charts find_charts(const chosen_run *runs, size_t count, const chart_options *wanted) {
    charts found = {0};
    strings problems = problem_names(runs, count);
    subject *subjects = must_calloc(count, sizeof *subjects);
    for (size_t p = 0; p < problems.count; p++) {
        size_t having = 0;
        for (size_t r = 0; r < count; r++) {
            rows drawable = drawable_rows(runs[r].rows, problems.items[p]);
            if (drawable.count)
                subjects[having++] =
                    (subject){runs[r].run,        drawable, run_name(runs, count, r),
                              wanted->every_case, &found,   wanted->for_slides};
        }
        if (having == 1)
            subjects[0].run_name = (label){0};
        chart_problem(subjects, having, wanted);
        for (size_t s = 0; s < having; s++)
            rows_free(&subjects[s].rows);
    }
    for (size_t r = 0; r < count; r++) {
        subject whole = {runs[r].run,        runs[r].rows, run_name(runs, count, r),
                         wanted->every_case, &found,       wanted->for_slides};
        if (count == 1)
            whole.run_name = (label){0};
        chart_across_problems(whole, wanted);
    }
    style_rungs(&found, runs, count);
    free(subjects);
    strings_free(&problems);
    return found;
}
