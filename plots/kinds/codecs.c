/* Which codec for this data, or none: each decoder's ratio against its speed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "support/alloc.h"

/* A lower ratio is not worth a codec, and ratios within this factor count as equal. */
static const double WORTHWHILE_RATIO = 1.1, EQUAL_RATIOS = 1.05;

enum { MOST_DATASETS = 9 };

static const char DECODER[] = "-decode";

/* A codec on one dataset. Speeds are of decoded bytes, on the CPU and the GPU; 0 if not timed. */
typedef struct trial {
    label codec;
    double ratio, speed[2];
} trial;

/* The first trial is of no codec, and the rest come by rising ratio. */
typedef struct contest {
    label dataset;
    trial *trials;
    size_t count;
} contest;

/* Such a row counts the stream's bytes and the data's, and its size is the data's. */
bool decodes_packed_bytes(const saved_row *row) {
    return row->n > 0 && ends_with(row->field[FIELD_PROBLEM], DECODER) &&
           strstr(row->note, " as packed") && (!row->ok || row->work > (double)row->n);
}

/* Named with whatever sets it apart from the same problem's other cases, such as its lines. */
static trial trial_of(const saved_run *run, rows own, field_set telling) {
    const saved_row *row = fastest_row(own);
    const char *problem = row->field[FIELD_PROBLEM];
    label settings = case_in_words(run, row, telling);
    trial made = {make_label("%.*s%s%s", (int)(strlen(problem) - strlen(DECODER)), problem,
                             *settings.chars ? " with " : "", settings.chars),
                  (double)row->n / (row->work - (double)row->n)};
    for (size_t i = 0; i < own.count; i++)
        if ((row = own.items[i])->ok)
            made.speed[row->on_gpu] =
                fmax(made.speed[row->on_gpu], (double)row->n / row->median_s / 1e9);
    return made;
}

/* A copy moves each byte twice, at the rate of the ceiling that was most like one. */
static trial plain_copy(rows from) {
    trial made = {make_label("none (a copy)"), 1};
    double most_bytes[2] = {0, 0};
    for (size_t i = 0; i < from.count; i++) {
        const saved_row *row = from.items[i];
        if (row->ok && row->role == SAVED_CEILING && row->work > most_bytes[row->on_gpu]) {
            most_bytes[row->on_gpu] = row->work;
            made.speed[row->on_gpu] = throughput_of(row) / 2;
        }
    }
    return made;
}

static int by_ratio(const void *left, const void *right) {
    const trial *a = left, *b = right;
    return a->ratio != b->ratio ? (a->ratio > b->ratio) - (a->ratio < b->ratio)
                                : strcmp(a->codec.chars, b->codec.chars);
}

static rows timed_decoders(rows from) {
    rows kept = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->ok && from.items[i]->role != SAVED_CEILING)
            rows_add(&kept, from.items[i]);
    return kept;
}

static size_t count_codecs(rows from) {
    rows timed = timed_decoders(from);
    size_t count = count_values(timed, FIELD_PROBLEM);
    rows_free(&timed);
    return count;
}

/* At the size where most codecs ran, and then the largest. It has no trials if only one did. */
static contest contest_on(const saved_run *run, rows dataset) {
    groups sizes = group_rows(dataset, FIELD_BIT(FIELD_N));
    rows chosen = sizes.items[0];
    for (const rows *one = sizes.items; one < sizes.items + sizes.count; one++)
        if (count_codecs(*one) + (one->items[0]->n > chosen.items[0]->n) > count_codecs(chosen))
            chosen = *one;
    contest held = {make_label("%s (%s bytes)",
                               shorten(chosen.items[0]->field[FIELD_DATA], 32).chars,
                               size_label(chosen.items[0]->n).chars)};
    if (count_codecs(chosen) > 1) {
        APPEND(held.trials, held.count, plain_copy(chosen));
        rows timed = timed_decoders(chosen);
        groups problems = group_rows(timed, FIELD_BIT(FIELD_PROBLEM));
        for (const rows *own = problems.items; own < problems.items + problems.count; own++) {
            groups cases = group_rows(*own, run->case_fields);
            field_set telling = differing_fields(run, *own) & run->case_fields;
            for (size_t i = 0; i < cases.count; i++)
                APPEND(held.trials, held.count, trial_of(run, cases.items[i], telling));
            groups_free(&cases);
        }
        qsort(held.trials + 1, held.count - 1, sizeof *held.trials, by_ratio);
        groups_free(&problems);
        rows_free(&timed);
    }
    groups_free(&sizes);
    return held;
}

static label verdict_on(const contest *held) {
    const trial *copy = held->trials, *densest = copy + held->count - 1, *chosen = densest,
                *fastest = densest;
    if (densest->ratio < WORTHWHILE_RATIO)
        return make_label("For %s, use none: the best ratio is only %s, with %s.",
                          held->dataset.chars, ratio_label(densest->ratio).chars,
                          densest->codec.chars);
    bool gpu = densest->speed[true] > 0;
    for (const trial *one = copy + 1; one < densest; one++) {
        if (one->ratio * EQUAL_RATIOS >= densest->ratio && one->speed[gpu] > chosen->speed[gpu])
            chosen = one;
        if (one->ratio >= WORTHWHILE_RATIO && one->speed[gpu] > fastest->speed[gpu])
            fastest = one;
    }
    label beside = {0}, other = {0};
    if (copy->speed[gpu] > 0)
        beside = make_label(", %s of a copy's speed",
                            percent_label(chosen->speed[gpu] / copy->speed[gpu]).chars);
    if (fastest != chosen)
        other = make_label("; %s decodes %s as fast, but its ratio is %s", fastest->codec.chars,
                           ratio_label(fastest->speed[gpu] / chosen->speed[gpu]).chars,
                           ratio_label(fastest->ratio).chars);
    return make_label("For %s, use %s: its ratio is %s, and the %s decodes it at %s GB/s%s%s.",
                      held->dataset.chars, chosen->codec.chars, ratio_label(chosen->ratio).chars,
                      side_name(gpu), figure_label(chosen->speed[gpu]).chars, beside.chars,
                      other.chars);
}

/* A point has its codec's shape and its dataset's colour. */
static look look_of(size_t codec, size_t dataset) {
    static const marker shapes[] = {OPEN_CIRCLE, SQUARE, TRIANGLE, DIAMOND, WEDGE, STAR, PENTAGON};
    static const uint32_t colours[MOST_DATASETS + 1] = {BLUE, VERMILION, GREEN,  ORANGE, PINK,
                                                        SKY,  OLIVE,     INDIGO, WINE,   BLACK};
    return (look){colours[dataset], shapes[codec % COUNT_OF(shapes)]};
}

static series *add_markers(panel *shown, label name, look style) {
    series *added = add_series(shown, name, style);
    added->scattered = true;
    return added;
}

static void add_side(chart *drawn, const contest *contests, size_t count, bool gpu) {
    panel *shown = add_panel(drawn, make_label("%s", side_name(gpu)));
    shown->sides[gpu] = true;
    strings codecs = {0};
    for (const contest *held = contests; held < contests + count; held++)
        for (size_t i = 0; i < held->count; i++)
            strings_add_once(&codecs, held->trials[i].codec.chars);
    for (size_t i = 0; i < codecs.count; i++)
        add_markers(shown, make_label("%s", codecs.items[i]), look_of(i, MOST_DATASETS));
    for (size_t c = 0; c < count; c++)
        add_markers(shown, contests[c].dataset, (look){look_of(0, c).colour, CIRCLE});
    shown->keys = shown->count;
    for (size_t c = 0; c < count; c++)
        for (size_t i = 0; i < contests[c].count; i++) {
            const trial *one = &contests[c].trials[i];
            double speed = one->speed[gpu];
            if (speed > 0)
                add_point(
                    add_markers(shown,
                                make_label("%s on %s", one->codec.chars, contests[c].dataset.chars),
                                look_of((size_t)strings_find(&codecs, one->codec.chars), c)),
                    (point){one->ratio, speed, speed, speed});
        }
    strings_free(&codecs);
    if (shown->count == shown->keys) {
        drop_last_panel(drawn);
        return;
    }
    shown->remark = make_label("up and to the right is better");
    shown->x.title = make_label("compression ratio (log scale)");
    shown->y.title = make_label("decoded GB/s");
    fit_logarithmic(&shown->x, x_extent(shown), false);
    fit_linear(&shown->y, y_extent(shown).high, "");
}

static bool build_codecs(const slice *from, chart *drawn) {
    groups datasets = group_rows(from->rows, FIELD_BIT(FIELD_DATA));
    contest *contests = must_calloc(datasets.count, sizeof *contests);
    size_t count = 0;
    for (size_t i = 0; i < datasets.count; i++) {
        contests[count] = contest_on(from->run, datasets.items[i]);
        if (contests[count].count)
            strings_add(&drawn->findings, verdict_on(&contests[count++]).chars);
    }
    drawn->title = make_label("Which codec, or none? Ratio against decoding speed");
    if (count == 1)
        strings_add(&drawn->subtitles, drawn->findings.items[0]);
    if (count > MOST_DATASETS)
        strings_add(&drawn->subtitles, "Only the first datasets are drawn (choose with --data)");
    for (int gpu = 0; gpu < 2; gpu++)
        add_side(drawn, contests, count < MOST_DATASETS ? count : MOST_DATASETS, gpu);
    while (count)
        free(contests[--count].trials);
    free(contests);
    groups_free(&datasets);
    return true;
}

void find_codecs(const subject *about) {
    field_set varied = about->run->case_fields & ~FIELD_BIT(FIELD_CACHE) & ~FIELD_BIT(FIELD_SCOPE);
    chart_slices(about, about->rows,
                 &(recipe){make_label("choice"), FIELD_PROBLEM, varied, build_codecs,
                           .needs_every_rung = true, .topic = "codecs"});
}
