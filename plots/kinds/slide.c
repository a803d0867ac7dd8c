#include "plots/kinds/slide.h"

#include <math.h>
#include <stdlib.h>

#include "support/alloc.h"

typedef struct contender {
    rows rows;
    double speed; /* the logarithm of its best throughput */
    bool chosen;
} contender;

static strings rungs_drawn(const chart *drawn) {
    strings names = {0};
    for (const panel *shown = drawn->panels; shown < drawn->panels + drawn->count; shown++)
        for (size_t i = 0; i < shown->count; i++)
            if (shown->series[i].rung)
                strings_add_once(&names, shown->series[i].rung);
    return names;
}

static double best_speed(rows rung) {
    double best = 1e-30;
    for (size_t i = 0; i < rung.count; i++)
        if (rung.items[i]->ok)
            best = fmax(best, throughput_of(rung.items[i]));
    return log(best);
}

/* First come the top of the ladder, what it is measured by and the ladder's foot. Then comes the
 * rung whose speed is furthest from any that is shown. */
static double claim(const contender *all, size_t count, const contender *one) {
    enum { TOP = 6000, PLAIN = 5000, FOOT = 4000, RIVAL = 3000, CEILING = 2000, FASTEST = 1000 };
    const saved_row *row = one->rows.items[0];
    bool first = true, fastest = true;
    double gap = 100;
    for (const contender *other = all; other < all + count; other++) {
        if (other->rows.items[0]->on_gpu != row->on_gpu)
            continue;
        if (other->chosen)
            gap = fmin(gap, fabs(other->speed - one->speed));
        if (other->rows.items[0]->role == row->role) {
            first &= other >= one;
            fastest &= other->speed < one->speed || (other->speed == one->speed && other >= one);
        }
    }
    if (row->role != SAVED_RUNG)
        return !fastest ? -1 : row->role == SAVED_BASELINE ? RIVAL : CEILING;
    if (ends_with(row->field[FIELD_RUNG], "/tuned"))
        return TOP;
    if (ends_with(row->field[FIELD_RUNG], "/raw"))
        return PLAIN;
    return first ? FOOT : fastest ? FASTEST : gap;
}

static contender *next_on_side(contender *all, size_t count, bool gpu) {
    contender *next = NULL;
    double strongest = -INFINITY;
    for (contender *one = all; one < all + count; one++) {
        if (one->chosen || one->rows.items[0]->on_gpu != gpu)
            continue;
        double found = claim(all, count, one);
        if (found > strongest)
            next = one, strongest = found;
    }
    return next;
}

/* A survey names each rung again in every panel. Plain bars are never too many. */
static size_t most_rungs(const chart *drawn) {
    enum { MOST_SPREADS = 15 };
    if (drawn->shape == SHAPE_BARS && drawn->panels[0].level > 0)
        return MOST_SPREADS / drawn->count;
    return drawn->shape == SHAPE_LINES ? FEW_RUNGS : SIZE_MAX;
}

rows rows_for_slide(const chart *crowded, rows from) {
    strings names = rungs_drawn(crowded);
    groups rungs = group_rows(from, FIELD_BIT(FIELD_RUNG));
    contender *all = must_calloc(rungs.count, sizeof *all);
    size_t count = 0;
    for (size_t i = 0; i < rungs.count; i++)
        if (strings_find(&names, rungs.items[i].items[0]->field[FIELD_RUNG]) >= 0)
            all[count++] = (contender){rungs.items[i], best_speed(rungs.items[i])};
    size_t places = count > most_rungs(crowded) ? most_rungs(crowded) : 0;
    for (bool gpu = true; places; gpu = !gpu) {
        contender *next = next_on_side(all, count, gpu);
        if (next)
            next->chosen = true, places--;
    }
    rows kept = {0};
    for (size_t i = 0; i < count; i++)
        if (all[i].chosen)
            rows_add_all(&kept, all[i].rows);
    free(all);
    groups_free(&rungs);
    strings_free(&names);
    return kept;
}

void note_missing_rungs(chart *drawn, const char *opening, rows all, rows kept) {
    enum { MOST_NAMED = 10 };
    strings seen = {0};
    for (size_t i = 0; i < kept.count; i++)
        strings_add_once(&seen, kept.items[i]->field[FIELD_RUNG]);
    text names = {0};
    size_t missing = 0;
    for (size_t i = 0; i < all.count; i++) {
        const char *rung = all.items[i]->field[FIELD_RUNG];
        if (!all.items[i]->ok || strings_find(&seen, rung) >= 0)
            continue;
        strings_add(&seen, rung);
        if (missing++ < MOST_NAMED)
            text_add_item(&names, ", ", shorten(rung, 24).chars);
    }
    if (missing > MOST_NAMED)
        text_addf(&names, " and %zu more", missing - MOST_NAMED);
    if (missing)
        strings_add(&drawn->subtitles, make_label("%s: %s", opening, names.chars).chars);
    text_free(&names);
    strings_free(&seen);
}
