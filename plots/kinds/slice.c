#include "plots/kinds/slice.h"

#include <stdlib.h>

#include "model/problem.h"
#include "plots/kinds/slide.h"
#include "results/fields.h"
#include "support/alloc.h"

const char *side_name(bool gpu) {
    return gpu ? "GPU" : "CPU";
}

static bool is_taken(const charts *found, label name) {
    for (size_t i = 0; i < found->count; i++)
        if (same(found->items[i].name.chars, name.chars))
            return true;
    return false;
}

void keep_chart(charts *found, chart *drawn, label name) {
    drawn->name = name;
    for (int copy = 2; is_taken(found, drawn->name); copy++)
        drawn->name = make_label("%s-%d", name.chars, copy);
    APPEND(found->items, found->count, *drawn);
}

typedef struct candidate {
    rows rows;
    size_t points;
    uint64_t n;
    int defaults; /* how many of the cache state and the scope are the usual ones */
    size_t place;
} candidate;

/* A size just past a power of two is there to be awkward, and gives way to that power. */
static uint64_t size_rank(uint64_t n) {
    uint64_t power = n ? UINT64_C(1) << (63 - __builtin_clzll(n)) : 0;
    return n > power && n - power < power / 256 ? power - 1 : n;
}

static candidate weigh(rows from, const recipe *how, size_t place) {
    candidate weighed = {from, .place = place};
    rows timed = {0};
    for (size_t i = 0; i < from.count; i++) {
        const saved_row *row = from.items[i];
        /* A rung's failure must not steer its ladder to a case in which all went well. */
        if (row->ok || (how->along == FIELD_RUNG && row_failed(row)))
            rows_add(&timed, row);
        if (row->ok && size_rank(row->n) > weighed.n)
            weighed.n = size_rank(row->n);
    }
    groups values = group_rows(timed, FIELD_BIT(how->along));
    weighed.points = !weighed.n ? 0 : how->largest_first && values.count > 2 ? 2 : values.count;
    weighed.defaults = 2 * same(from.items[0]->field[FIELD_SCOPE], "kernel") +
                       same(from.items[0]->field[FIELD_CACHE], "cold");
    groups_free(&values);
    rows_free(&timed);
    return weighed;
}

static int most_telling_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    if (a->n != b->n)
        return a->n > b->n ? -1 : 1;
    if (a->defaults != b->defaults)
        return b->defaults - a->defaults;
    return a->place < b->place ? -1 : 1;
}

static label hardware_line(const subject *about, const chart *drawn) {
    bool used[2] = {false, false};
    for (size_t i = 0; i < drawn->count; i++)
        for (int gpu = 0; gpu < 2; gpu++)
            used[gpu] |= drawn->panels[i].sides[gpu];
    const char *cpu = hardware_name(about->run, false), *gpu = hardware_name(about->run, true);
    const char *cores = machine_fact(about->run, "cpu_cores");
    text line = {0};
    if (used[false] && *cpu) {
        text_add(&line, shorten(cpu, 60).chars);
        if (*cores)
            text_addf(&line, ", %s core%s", cores, same(cores, "1") ? "" : "s");
    }
    if (used[true] && *gpu)
        text_add_item(&line, " · ", shorten(gpu, 60).chars);
    if (!line.length)
        text_add(&line, "hardware not recorded");
    if (*machine_fact(about->run, "label"))
        text_add_item(&line, " · ", shorten(machine_fact(about->run, "label"), 40).chars);
    if (*about->run_name.chars)
        text_addf(&line, " · run %s", about->run_name.chars);
    label words = make_label("%s", text_string(&line));
    text_free(&line);
    return words;
}

static void note_failures(chart *drawn, rows from) {
    enum { MOST_NAMED = 3 };
    rows failed = {0};
    for (size_t i = 0; i < from.count; i++)
        if (row_failed(from.items[i]))
            rows_add(&failed, from.items[i]);
    groups rungs = group_rows(failed, FIELD_BIT(FIELD_RUNG));
    text line = {0};
    for (size_t i = 0; i < rungs.count && i < MOST_NAMED; i++) {
        const saved_row *row = rungs.items[i].items[0];
        text_addf(&line, "%s%s (%s)", i ? ", " : "Failed rows are not drawn: ",
                  shorten(row->field[FIELD_RUNG], 28).chars, shorten(row->status, 12).chars);
    }
    if (rungs.count > MOST_NAMED)
        text_addf(&line, " and %zu more", rungs.count - MOST_NAMED);
    if (line.length)
        strings_add(&drawn->subtitles, line.chars);
    text_free(&line);
    groups_free(&rungs);
    rows_free(&failed);
}

/* A zero may also be a choice, such as a window's centre, and only the problem knows which. */
static bool is_switched_off(const saved_run *run, const saved_row *row, size_t field) {
    const char *value = row->field[field];
    if (goes_without_saying(run->field_names.items[field], value))
        return true;
    if (!same(value, "0") && !same(value, "none"))
        return false;
    failure ignored;
    const problem *task = problem_named(row->field[FIELD_PROBLEM], &ignored);
    int index = task ? parameter_index(task, run->field_names.items[field]) : -1;
    if (index < 0)
        return false;
    const parameter *own = &task->parameters[index];
    return own->is_flag || (own->usual && same(own->usual, value));
}

field_set worth_saying(const saved_run *run, const saved_row *row, field_set fields) {
    for (size_t field = FIXED_FIELDS; field < run->first_knob; field++)
        if (is_switched_off(run, row, field))
            fields &= ~FIELD_BIT(field);
    return fields;
}

label case_in_words(const saved_run *run, const saved_row *row, field_set fields) {
    fields = worth_saying(run, row, fields);
    text words = {0};
    if (fields & FIELD_BIT(FIELD_DATA))
        text_add(&words, shorten(row->field[FIELD_DATA], 48).chars);
    if (fields & FIELD_BIT(FIELD_N))
        text_add_item(&words, ", ", make_label("n = %s", size_label(row->n).chars).chars);
    field_set timing = FIELD_BIT(FIELD_CACHE) | FIELD_BIT(FIELD_SCOPE);
    field_set rest[] = {fields & ~(FIELD_BIT(FIXED_FIELDS) - 1), fields & timing};
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        text part = {0};
        describe_fields(&part, run, row, rest[i]);
        if (part.length)
            text_add_item(&words, ", ", part.chars);
        text_free(&part);
    }
    label made = make_label("%s", text_string(&words));
    text_free(&words);
    return made;
}

static const char *topic_of(const recipe *how, const saved_row *row) {
    return how->topic ? how->topic : row->field[FIELD_PROBLEM];
}

static label name_for(const subject *about, const recipe *how, const saved_row *row,
                      field_set telling) {
    text name = {0};
    text_addf(&name, "%s %.40s %.40s", about->run_name.chars, topic_of(how, row), how->name.chars);
    for (size_t field = 0; field < about->run->first_knob; field++)
        if (telling & FIELD_BIT(field))
            text_addf(&name, " %s %s",
                      field < FIXED_FIELDS ? "" : about->run->field_names.items[field],
                      row->field[field]);
    label made = slug(name.chars);
    text_free(&name);
    return made;
}

static bool build_from(const slice *cut, const recipe *how, chart *drawn) {
    field_set common = cut->run->case_fields & ~differing_fields(cut->run, cut->rows);
    *drawn = (chart){.problem = make_label("%s", cut->problem)};
    strings_add(&drawn->subtitles, case_in_words(cut->run, cut->rows.items[0], common).chars);
    strings_add(&drawn->subtitles, "");
    if (how->build(cut, drawn) && drawn->count)
        return true;
    chart_free(drawn);
    return false;
}

static void thin_for_slide(const slice *cut, const recipe *how, chart *drawn) {
    slice fewer = *cut;
    fewer.rows = rows_for_slide(drawn, cut->rows);
    fewer.sides_apart = true;
    chart thinned;
    if (fewer.rows.count && build_from(&fewer, how, &thinned)) {
        note_missing_rungs(&thinned, "Left out (choose with --rung)", cut->rows, fewer.rows);
        chart_free(drawn);
        *drawn = thinned;
    }
    rows_free(&fewer.rows);
}

static bool build(const subject *about, const recipe *how, rows from, field_set telling) {
    const saved_row *first = from.items[0];
    slice cut = {about->run, from, how->along, topic_of(how, first)};
    chart drawn;
    if (!build_from(&cut, how, &drawn))
        return false;
    if (about->for_slides && !how->needs_every_rung)
        thin_for_slide(&cut, how, &drawn);
    for (size_t i = 0; i < drawn.count && drawn.shape == SHAPE_LINES; i++)
        if (drawn.panels[i].x.categories)
            separate_categories(&drawn.panels[i]);
    if (how->names_absent_rungs)
        note_missing_rungs(&drawn, "Not run in this case", about->rows, from);
    replace_subtitle(&drawn, SUBTITLE_HARDWARE, hardware_line(about, &drawn));
    note_failures(&drawn, from);
    keep_chart(about->found, &drawn, name_for(about, how, first, telling));
    return true;
}

void chart_slices(const subject *about, rows from, const recipe *how) {
    field_set fixed = about->run->case_fields & ~FIELD_BIT(how->along) & ~how->also_varied;
    field_set telling = about->every_case ? fixed & differing_fields(about->run, from) : 0;
    groups slices = group_rows(from, fixed);
    candidate *ranked = must_calloc(slices.count, sizeof *ranked);
    for (size_t i = 0; i < slices.count; i++)
        ranked[i] = weigh(slices.items[i], how, i);
    qsort(ranked, slices.count, sizeof *ranked, most_telling_first);
    size_t least = how->along == FIELD_RUNG ? 1 : 2;
    for (size_t i = 0; i < slices.count && ranked[i].points >= least; i++)
        if (build(about, how, ranked[i].rows, telling) && !about->every_case)
            break;
    free(ranked);
    groups_free(&slices);
}
