/* Awkward sizes against the nearest power of two that was run. */
#include <math.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"

enum { MOST_SIZES = 8 };

static rows rows_of_size(rows from, uint64_t n) {
    rows kept = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->n == n)
            rows_add(&kept, from.items[i]);
    return kept;
}

/* The fastest at a setting that `others` ran with too, if there is one. Or a sweep at one size
 * alone would pass for an effect of the size. */
static const saved_row *fastest_alike(const saved_run *run, rows settings, rows others) {
    const saved_row *best = NULL;
    for (size_t i = 0; i < settings.count; i++)
        for (size_t k = 0; k < others.count; k++) {
            const saved_row *both[] = {settings.items[i], others.items[k]};
            if (!(differing_fields(run, (rows){both, 2}) & run->knob_fields))
                best = faster_row(best, settings.items[i]);
        }
    return best ? best : fastest_row(settings);
}

/* Each rung's markers are set a little apart from the others', so that equal ones can be seen. */
static void add_rung(panel *shown, const saved_run *run, rows rung, rows awkward, rows all_sizes,
                     double offset) {
    series *markers = NULL;
    for (size_t i = 0; i < awkward.count; i++) {
        uint64_t n = awkward.items[i]->n;
        rows odds = rows_of_size(rung, n);
        rows powers = rows_of_size(rung, nearest_power_of_two(all_sizes, n, 2)->n);
        const saved_row *odd = fastest_alike(run, odds, powers);
        const saved_row *power = fastest_alike(run, powers, odds);
        rows_free(&odds);
        rows_free(&powers);
        if (!odd || !power)
            continue;
        markers = markers ? markers : add_rung_series(shown, odd);
        markers->scattered = true;
        double expected = power->median_s * (double)odd->n / (double)power->n;
        add_point(markers, speed_point((double)i + offset, odd, 100 * expected));
    }
}

static void add_side(const slice *from, chart *drawn, bool gpu) {
    rows timed = timed_on_side(from->rows, gpu), sizes = best_along(timed, FIELD_N), awkward = {0};
    for (size_t i = 0; i < sizes.count; i++) {
        const saved_row *power = nearest_power_of_two(sizes, sizes.items[i]->n, 2);
        if (power && power != sizes.items[i])
            rows_add(&awkward, sizes.items[i]);
    }
    if (awkward.count > MOST_SIZES)
        strings_add_once(&drawn->subtitles, "Only the largest awkward sizes are shown");
    if (awkward.count) {
        size_t count = awkward.count < MOST_SIZES ? awkward.count : MOST_SIZES;
        rows largest = {awkward.items + awkward.count - count, count};
        panel *shown = add_panel(drawn, make_label("%s", side_name(gpu)));
        for (size_t i = 0; i < count; i++) {
            uint64_t n = largest.items[i]->n;
            add_tick(&shown->x, (double)i, size_label(n),
                     make_label("vs %s", size_label(nearest_power_of_two(sizes, n, 2)->n).chars));
        }
        groups rungs = rungs_that_fit(timed, MOST_LINES, drawn);
        for (size_t r = 0; r < rungs.count; r++)
            add_rung(shown, from->run, rungs.items[r], largest, sizes,
                     0.7 * (((double)r + 0.5) / (double)rungs.count - 0.5));
        shown->level = 100;
        shown->remark = make_label("slower in the shaded part");
        shown->x.title = make_label("size (elements)");
        shown->y.title = make_label("speed per element (%%)");
        fit_categories(&shown->x);
        extent speeds = y_extent(shown);
        fit_logarithmic(&shown->y, (extent){fmin(speeds.low, 90), fmax(speeds.high, 110)}, false);
        if (!shown->count)
            drop_last_panel(drawn);
        groups_free(&rungs);
    }
    rows_free(&awkward);
    rows_free(&sizes);
    rows_free(&timed);
}

static bool build_awkward(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: awkward sizes against powers of two", from->problem);
    add_side(from, drawn, false);
    add_side(from, drawn, true);
    return true;
}

void find_awkward(const subject *about) {
    chart_slices(about, about->rows,
                 &(recipe){make_label("awkward"), FIELD_N, .build = build_awkward});
}
