/* Awkward sizes against the nearest power of two that was run. */
#include <math.h>
#include <stdlib.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "support/alloc.h"

enum { MOST_SIZES = 8, TOLERATED_PERCENT = 10 };

static const saved_row *row_of_size(rows sizes, uint64_t n) {
    for (size_t i = 0; i < sizes.count; i++)
        if (sizes.items[i]->n == n)
            return sizes.items[i];
    return NULL;
}

typedef struct trial {
    const saved_row *any;
    point speeds[MOST_SIZES]; /* in per cent; a whisker takes in the quartiles of both sizes */
    size_t count;
    const point *worst; /* its greatest loss that noise does not explain, or null */
    bool shown;
} trial;

static void try_rung(trial *made, rows rung, rows awkward, rows all_sizes) {
    rows sizes = best_along(rung, FIELD_N);
    made->any = rung.items[0];
    for (size_t i = 0; i < awkward.count; i++) {
        uint64_t n = awkward.items[i]->n;
        const saved_row *odd = row_of_size(sizes, n);
        const saved_row *power = row_of_size(sizes, nearest_power_of_two(all_sizes, n, 2)->n);
        if (!odd || !power)
            continue;
        double share = 100 * (double)odd->n / (double)power->n;
        point *speed = &made->speeds[made->count++];
        *speed = (point){(double)i, share * power->median_s / odd->median_s,
                         share * power->q1_s / odd->q3_s, share * power->q3_s / odd->q1_s};
        if (speed->high < 100 - TOLERATED_PERCENT && (!made->worst || speed->y < made->worst->y))
            made->worst = speed;
    }
    rows_free(&sizes);
}

/* The last rung of the ladder, to compare with, and then those that lose most. */
static void choose_trials(trial *trials, size_t count, size_t places) {
    trial *next = NULL;
    for (trial *one = trials; one < trials + count; one++)
        if (one->count && (!next || one->any->role == SAVED_RUNG))
            next = one;
    for (; next && places; places--) {
        next->shown = true;
        next = NULL;
        for (trial *one = trials; one < trials + count; one++)
            if (one->worst && !one->shown && (!next || one->worst->y < next->worst->y))
                next = one;
    }
}

static void state_losses(chart *drawn, const panel *shown, const trial *trials, size_t count) {
    const trial *worst = NULL;
    size_t tried = 0, losing = 0, hidden = 0;
    for (const trial *one = trials; one < trials + count; one++) {
        tried += one->count > 0;
        losing += one->worst != NULL;
        hidden += one->count && !one->shown;
        if (one->worst && (!worst || one->worst->y < worst->worst->y))
            worst = one;
    }
    text said = {0};
    text_addf(&said, "%s: a loss of over %d%%, beyond the noise, in %zu of %zu rungs",
              shown->title.chars, TOLERATED_PERCENT, losing, tried);
    if (worst)
        text_addf(&said, "; %s loses %.0f%% at %s",
                  shorten(worst->any->field[FIELD_RUNG], 24).chars, 100 - worst->worst->y,
                  shown->x.ticks[(size_t)worst->worst->x].name.chars);
    if (hidden)
        text_addf(&said, "; not drawn: the steadiest %zu", hidden);
    strings_add(&drawn->subtitles, said.chars);
    text_free(&said);
}

static void add_rungs(chart *drawn, rows timed, rows awkward, rows sizes, size_t places) {
    panel *shown = add_side_panel(drawn, timed);
    for (size_t i = 0; i < awkward.count; i++) {
        uint64_t n = awkward.items[i]->n;
        add_tick(&shown->x, (double)i, size_label(n),
                 make_label("vs %s", size_label(nearest_power_of_two(sizes, n, 2)->n).chars));
    }
    groups rungs = group_rows(timed, FIELD_BIT(FIELD_RUNG));
    trial *trials = must_calloc(rungs.count, sizeof *trials);
    for (size_t r = 0; r < rungs.count; r++) {
        try_rung(&trials[r], rungs.items[r], awkward, sizes);
        trials[r].shown = trials[r].count && rungs.count <= places;
    }
    choose_trials(trials, rungs.count, places);
    for (const trial *one = trials; one < trials + rungs.count; one++) {
        series *markers = one->shown ? add_rung_series(shown, one->any) : NULL;
        for (size_t i = 0; markers && i < one->count; i++)
            add_point(markers, one->speeds[i]);
    }
    if (shown->count)
        state_losses(drawn, shown, trials, rungs.count);
    else
        drop_last_panel(drawn);
    free(trials);
    groups_free(&rungs);
}

static void add_sizes(chart *drawn, rows timed, size_t places) {
    rows sizes = best_along(timed, FIELD_N), awkward = {0};
    for (size_t i = 0; i < sizes.count; i++) {
        const saved_row *power = nearest_power_of_two(sizes, sizes.items[i]->n, 2);
        if (power && power != sizes.items[i])
            rows_add(&awkward, sizes.items[i]);
    }
    if (awkward.count > MOST_SIZES)
        strings_add_once(&drawn->subtitles, "Only the largest awkward sizes are shown");
    size_t count = awkward.count < MOST_SIZES ? awkward.count : MOST_SIZES;
    if (count)
        add_rungs(drawn, timed, (rows){awkward.items + awkward.count - count, count}, sizes,
                  places);
    rows_free(&awkward);
    rows_free(&sizes);
}

/* A ceiling only moves bytes, so no size is awkward for it. */
static rows without_ceilings(const slice *from, bool gpu) {
    rows timed = like_for_like(from, gpu);
    size_t kept = 0;
    for (size_t i = 0; i < timed.count; i++)
        if (timed.items[i]->role != SAVED_CEILING)
            timed.items[kept++] = timed.items[i];
    timed.count = kept;
    return timed;
}

static bool build_awkward(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: awkward sizes against powers of two", from->problem);
    rows sides[] = {without_ceilings(from, false), without_ceilings(from, true)};
    join_if_few(from, sides);
    size_t places = sides[0].count && sides[1].count ? FEW_RUNGS / 2 : FEW_RUNGS;
    for (size_t i = 0; i < 2; i++) {
        add_sizes(drawn, sides[i], places);
        rows_free(&sides[i]);
    }
    /* One scale from 0, on which noise looks as small as it is. */
    double highest = 115;
    for (size_t i = 0; i < drawn->count; i++)
        highest = fmax(highest, y_extent(&drawn->panels[i]).high);
    for (panel *shown = drawn->panels; shown < drawn->panels + drawn->count; shown++) {
        shown->level = 100;
        shown->remark = make_label("slower in the shaded part");
        shown->x.title = make_label("size (elements)");
        shown->y.title = make_label("speed per element");
        fit_categories(&shown->x);
        fit_linear(&shown->y, highest, "%");
    }
    return true;
}

void find_awkward(const subject *about) {
    chart_slices(about, about->rows,
                 &(recipe){make_label("awkward"), FIELD_N, .build = build_awkward});
}
