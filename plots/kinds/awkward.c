/* Awkward sizes against the nearest power of two that was run. */
#include <math.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"

enum { MOST_SIZES = 8 };

static const saved_row *row_of_size(rows sizes, uint64_t n) {
    for (size_t i = 0; i < sizes.count; i++)
        if (sizes.items[i]->n == n)
            return sizes.items[i];
    return NULL;
}

/* Each rung's markers are set a little apart from the others', so that equal ones can be seen. */
static void add_rung(panel *shown, rows rung, rows awkward, rows all_sizes, double offset) {
    rows sizes = best_along(rung, FIELD_N);
    series *markers = NULL;
    for (size_t i = 0; i < awkward.count; i++) {
        uint64_t n = awkward.items[i]->n;
        const saved_row *odd = row_of_size(sizes, n);
        const saved_row *power = row_of_size(sizes, nearest_power_of_two(all_sizes, n, 2)->n);
        if (!odd || !power)
            continue;
        markers = markers ? markers : add_rung_series(shown, odd);
        markers->scattered = true;
        double expected = power->median_s * (double)odd->n / (double)power->n;
        add_point(markers, speed_point((double)i + offset, odd, 100 * expected));
    }
    rows_free(&sizes);
}

static void add_side(const slice *from, chart *drawn, bool gpu) {
    rows timed = like_for_like(from, gpu), sizes = best_along(timed, FIELD_N), awkward = {0};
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
            add_rung(shown, rungs.items[r], largest, sizes,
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
