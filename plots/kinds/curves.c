#include "plots/kinds/curves.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"
#include "support/numbers.h"

static double claim_to_stay(rows rung) {
    double best = 0;
    for (size_t i = 0; i < rung.count; i++)
        if (rung.items[i]->ok)
            best = fmax(best, throughput_of(rung.items[i]));
    return rung.items[0]->role == SAVED_RUNG ? best : INFINITY;
}

static int falling(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a < b) - (a > b);
}

void keep_fastest(groups *rungs, size_t most) {
    if (rungs->count <= most)
        return;
    double *claims = must_calloc(rungs->count, sizeof *claims);
    for (size_t i = 0; i < rungs->count; i++)
        claims[i] = claim_to_stay(rungs->items[i]);
    qsort(claims, rungs->count, sizeof *claims, falling);
    size_t kept = 0, ties = 0;
    for (size_t i = 0; i < most; i++)
        ties += claims[i] == claims[most - 1];
    for (size_t i = 0; i < rungs->count; i++) {
        double claim = claim_to_stay(rungs->items[i]);
        bool last_place = claim == claims[most - 1] && ties > 0;
        ties -= last_place;
        if (claim > claims[most - 1] || last_place)
            rungs->items[kept++] = rungs->items[i];
    }
    rungs->count = kept;
    free(claims);
}

groups rungs_that_fit(rows from, size_t most, chart *drawn) {
    groups rungs = group_rows(from, FIELD_BIT(FIELD_RUNG));
    if (rungs.count > most)
        strings_add_once(&drawn->subtitles, "The slowest rungs are left out; choose with --rung");
    keep_fastest(&rungs, most);
    return rungs;
}

bool number_in(const saved_row *row, size_t field, double *value) {
    const char *written = row->field[field];
    const char *colon = strrchr(written, ':');
    /* A range such as 0:10 is no family. */
    if (colon && (field == FIELD_DATA || isalpha((unsigned char)*written)))
        written = colon + 1;
    else if (field == FIELD_DATA)
        written = "";
    return parse_real(written, value) && fabs(*value) < 1e20;
}

label family_of(const saved_row *row, size_t field) {
    const char *name = row->field[field], *colon = strrchr(name, ':');
    double ignored;
    return colon && number_in(row, field, &ignored) ? make_label("%.*s", (int)(colon - name), name)
                                                    : (label){0};
}

strings families_in(rows from, size_t field) {
    groups values = group_rows(from, FIELD_BIT(field));
    strings families = {0};
    for (size_t i = 0; i < values.count; i++)
        if (*family_of(values.items[i].items[0], field).chars)
            strings_add_once(&families, family_of(values.items[i].items[0], field).chars);
    groups_free(&values);
    return families;
}

rows rows_of_family(rows from, size_t field, const char *family) {
    groups values = group_rows(from, FIELD_BIT(field));
    rows members = {0};
    for (size_t i = 0; i < values.count; i++)
        if (same(family_of(values.items[i].items[0], field).chars, family))
            rows_add_all(&members, values.items[i]);
    groups_free(&values);
    return members;
}

static int rising(const void *left, const void *right, void *field) {
    double a, b;
    number_in(*(const saved_row *const *)left, *(const size_t *)field, &a);
    number_in(*(const saved_row *const *)right, *(const size_t *)field, &b);
    return falling(&b, &a);
}

rows best_along(rows from, size_t field) {
    groups values = group_rows(from, FIELD_BIT(field));
    rows best = {0};
    bool numbers = true;
    for (size_t i = 0; i < values.count; i++) {
        const saved_row *row = fastest_row(values.items[i]);
        double ignored;
        if (row) {
            rows_add(&best, row);
            numbers &= number_in(row, field, &ignored);
        }
    }
    if (numbers && best.items)
        qsort_r(best.items, best.count, sizeof(const saved_row *), rising, &field);
    groups_free(&values);
    return best;
}

rows best_by_size(rows from) {
    rows best = best_along(from, FIELD_N), powers = {0};
    bool crowded = best.count && best.items[best.count - 1]->n / best.items[0]->n >= 8;
    for (size_t i = 0; i < best.count && crowded; i++)
        if (__builtin_popcountll(best.items[i]->n) == 1)
            rows_add(&powers, best.items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < best.count; i++) {
        const saved_row *power = nearest_power_of_two(powers, best.items[i]->n, 1.06);
        if (!power || power == best.items[i])
            best.items[kept++] = best.items[i];
    }
    best.count = kept;
    rows_free(&powers);
    return best;
}

size_t count_values(rows from, size_t field) {
    rows values = best_along(from, field);
    size_t count = 0;
    for (size_t i = 0; i < values.count; i++)
        count += *values.items[i]->field[field] != '\0';
    rows_free(&values);
    return count;
}

static void add_like_for_like(rows *kept, const slice *from, rows rung) {
    groups points = group_rows(rung, FIELD_BIT(from->along));
    groups settings = group_rows(rung, from->run->knob_fields);
    bool unswept_somewhere = false;
    for (size_t i = 0; i < points.count; i++)
        unswept_somewhere |= points.items[i].count == 1;
    for (size_t i = 0; i < settings.count && unswept_somewhere; i++)
        if (settings.items[i].count == points.count)
            rung = settings.items[i];
    rows_add_all(kept, rung);
    groups_free(&settings);
    groups_free(&points);
}

rows like_for_like(const slice *from, bool gpu) {
    rows timed = timed_on_side(from->rows, gpu), kept = {0};
    groups rungs = group_rows(timed, FIELD_BIT(FIELD_RUNG));
    for (size_t r = 0; r < rungs.count; r++)
        if (rungs.items[r].items[0]->role == SAVED_CEILING)
            rows_add_all(&kept, rungs.items[r]);
        else
            add_like_for_like(&kept, from, rungs.items[r]);
    groups_free(&rungs);
    rows_free(&timed);
    return kept;
}

series *add_rung_series(panel *to, const saved_row *row) {
    look style = {.dash = row->role == SAVED_CEILING    ? BROAD
                          : row->role == SAVED_BASELINE ? DASHED
                                                        : SOLID};
    to->sides[row->on_gpu] = true;
    series *added = add_series(to, shorten(row->field[FIELD_RUNG], 24), style);
    added->rung = row->field[FIELD_RUNG];
    added->on_gpu = row->on_gpu;
    return added;
}

point time_point(double x, const saved_row *row) {
    return (point){x, row->median_s, row->q1_s, row->q3_s};
}

point speed_point(double x, const saved_row *row, double reference) {
    return (point){x, reference / row->median_s, reference / row->q3_s, reference / row->q1_s};
}

point throughput_point(double x, const saved_row *row) {
    return speed_point(x, row, rated_amount(row) / 1e9);
}

series *add_bar(panel *to, const saved_row *row, rows settings) {
    series *bar = add_rung_series(to, row);
    const saved_row *best = fastest_row(settings);
    if (best)
        add_point(bar, throughput_point(throughput_of(best), best));
    else
        strings_add(&bar->cells,
                    settings.count ? shorten(settings.items[0]->status, 16).chars : "not run");
    return bar;
}

const saved_row *nearest_power_of_two(rows sizes, uint64_t n, double factor) {
    const saved_row *nearest = NULL;
    for (size_t i = 0; i < sizes.count; i++) {
        uint64_t size = sizes.items[i]->n;
        double apart = fmax((double)size / (double)n, (double)n / (double)size);
        if ((size & (size - 1)) == 0 && apart < factor)
            nearest = sizes.items[i], factor = apart;
    }
    return nearest;
}

label knob_title(const char *knob) {
    return make_label("%s", same(knob, "block") ? "block size" : knob);
}

void fit_bars(panel *shown, const saved_row *any, double longest) {
    shown->x.title = make_label("throughput (%s)", throughput_unit(any));
    fit_linear(&shown->x, longest, "");
}

void fit_visible_bars(panel *shown, const saved_row *any, double span) {
    extent lengths = x_extent(shown);
    if (lengths.low <= 0 || lengths.high <= span * lengths.low) {
        fit_bars(shown, any, lengths.high);
        return;
    }
    shown->x.title = make_label("%s, log scale", throughput_unit(any));
    shown->title = make_label("%s (log scale)", shown->title.chars);
    fit_decades(&shown->x, lengths);
}

void fit_size_axis(panel *shown) {
    shown->x.title = make_label("size (elements)");
    fit_sizes(&shown->x, x_extent(shown));
}

void fit_time(panel *shown) {
    shown->y.title = make_label("time (log scale)");
    fit_logarithmic(&shown->y, y_extent(shown), true);
}

void fit_throughput(panel *shown, const saved_row *any, bool may_be_logarithmic) {
    extent values = y_extent(shown);
    bool logarithmic = may_be_logarithmic && values.low > 0 && values.high > 100 * values.low;
    shown->y.title =
        make_label("throughput (%s%s)", throughput_unit(any), logarithmic ? ", log scale" : "");
    if (logarithmic)
        fit_logarithmic(&shown->y, values, false);
    else
        fit_linear(&shown->y, values.high, "");
}

field_set swept_knobs(const saved_run *run, rows settings) {
    field_set varying = differing_fields(run, settings) & run->knob_fields, leading = 0;
    bool leads_by_number = false;
    for (size_t knob = run->first_knob; knob < run->field_names.count; knob++) {
        if (!(varying & FIELD_BIT(knob)) || leads_by_number)
            continue;
        groups values = group_rows(settings, FIELD_BIT(knob));
        double ignored;
        if (values.count == settings.count) {
            leading = FIELD_BIT(knob);
            leads_by_number = number_in(settings.items[0], knob, &ignored);
        }
        groups_free(&values);
    }
    return leading ? leading : varying;
}
