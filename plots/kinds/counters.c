/* What `rungs profile` counted: the counters down the ladder, and a roofline. */
#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "results/measures.h"
#include "results/reason.h"
#include "support/alloc.h"

enum { MEASURES_SHOWN = 3, MEASURES_KNOWN = 4 };

typedef struct measure {
    const char *title;
    double value;
} measure;

/* The most telling first. */
static measure measure_at(const counters *found, size_t place) {
    measures is = measures_of(found);
    const measure gpu[MEASURES_KNOWN] = {{"DRAM bytes / needed", is.dram_traffic},
                                         {"instructions / element", is.instructions_each},
                                         {"conflicts / element", is.conflicts_each},
                                         {"launches", found->of[COUNTED_LAUNCHES]}};
    const measure cpu[MEASURES_KNOWN] = {{"instructions / element", is.instructions_each},
                                         {"branch misses / element", is.branch_misses_each},
                                         {"busy cores", found->of[COUNTED_BUSY_UNITS]},
                                         {"page faults", found->of[COUNTED_PAGE_FAULTS]}};
    return (found->on_gpu ? gpu : cpu)[place];
}

static void add_measure(chart *drawn, const groups *rungs, size_t place) {
    panel *shown = add_panel(drawn, (label){0});
    strings_add(&shown->headings, "");
    double longest = 0;
    for (size_t i = 0; i < rungs->count; i++) {
        const saved_row *row = fastest_row(rungs->items[i]);
        measure own = measure_at(row->counted, place);
        series *bar = add_rung_series(shown, row);
        shown->title = make_label("%s", own.title);
        if (own.value >= 0)
            add_point(bar, (point){own.value, own.value, own.value, own.value});
        strings_add(&bar->cells, own.value >= 0 ? format_measure(own.value).chars : "not counted");
        longest = fmax(longest, own.value);
    }
    if (longest > 0)
        fit_linear(&shown->x, longest, "");
    else
        drop_last_panel(drawn);
}

static bool build_counters(const slice *from, chart *drawn) {
    groups rungs = rungs_that_fit(from->rows, MOST_BARS, drawn);
    drawn->title = make_label("%s: counters down the %s ladder", from->problem,
                              side_name(from->rows.items[0]->on_gpu));
    drawn->shape = SHAPE_BARS;
    for (size_t place = 0; place < MEASURES_KNOWN && drawn->count < MEASURES_SHOWN; place++)
        add_measure(drawn, &rungs, place);
    drawn->columns = drawn->count;
    for (size_t i = 0; i < rungs.count; i++) {
        const saved_row *row = fastest_row(rungs.items[i]);
        text said = {0};
        if (add_reason(&said, make_label("%s", row->field[FIELD_RUNG]).chars, row->counted))
            strings_add(&drawn->findings, said.chars);
        text_free(&said);
    }
    groups_free(&rungs);
    return true;
}

static point point_at(double x, double y) {
    return (point){x, y, y, y};
}

/* These problems do little arithmetic on floats, so the roofline counts instructions instead. */
static point place_under_roof(const saved_row *row) {
    measures is = measures_of(row->counted);
    return point_at(is.instructions / is.dram_bytes, is.instructions / row->median_s / 1e9);
}

static bool build_roofline(const slice *from, chart *drawn) {
    groups rungs = rungs_that_fit(from->rows, MOST_LINES - 1, drawn);
    drawn->title = make_label("%s: the GPU's instruction roofline", from->problem);
    panel *shown = add_panel(drawn, (label){0});
    for (size_t i = 0; i < rungs.count; i++) {
        const saved_row *row = fastest_row(rungs.items[i]);
        series *dot = add_rung_series(shown, row);
        dot->scattered = true;
        add_point(dot, place_under_roof(row));
    }
    const double *of = from->rows.items[0]->counted->of;
    double slope = of[COUNTED_PEAK_BYTES] / 1e9;
    double roof = WARP_LANES * of[COUNTED_PEAK_INSTRUCTIONS] / 1e9, ridge = roof / slope;
    extent reach = x_extent(shown);
    fit_logarithmic(&shown->x, (extent){fmin(reach.low, ridge) / 2, 2 * fmax(reach.high, ridge)},
                    false);
    series *peaks =
        add_series(shown, make_label("the card's peaks"), (look){GREY, NO_MARKER, SOLID});
    add_point(peaks, point_at(shown->x.low, slope * shown->x.low));
    add_point(peaks, point_at(ridge, roof));
    add_point(peaks, point_at(shown->x.high, roof));
    fit_logarithmic(&shown->y, y_extent(shown), false);
    shown->x.title = make_label("instructions for each byte of DRAM traffic");
    shown->y.title = make_label("billions of instructions a second");
    groups_free(&rungs);
    return true;
}

void find_counters(const subject *about) {
    for (int gpu = 0; gpu < 2; gpu++) {
        rows counted = {0};
        for (size_t i = 0; i < about->rows.count; i++)
            if (about->rows.items[i]->counted && about->rows.items[i]->on_gpu == gpu)
                rows_add(&counted, about->rows.items[i]);
        chart_slices(about, counted,
                     &(recipe){make_label("counters %s", gpu ? "gpu" : "cpu"), FIELD_RUNG,
                               .build = build_counters});
        rows_free(&counted);
    }
}

static bool has_place_under_roof(const saved_row *row) {
    if (!row->counted || !row->on_gpu)
        return false;
    measures is = measures_of(row->counted);
    return is.instructions >= 1 && is.dram_bytes >= 1 &&
           row->counted->of[COUNTED_PEAK_BYTES] >= 1 &&
           row->counted->of[COUNTED_PEAK_INSTRUCTIONS] >= 1;
}

void find_roofline(const subject *about) {
    rows placed = {0};
    for (size_t i = 0; i < about->rows.count; i++)
        if (has_place_under_roof(about->rows.items[i]))
            rows_add(&placed, about->rows.items[i]);
    chart_slices(about, placed,
                 &(recipe){make_label("roofline"), FIELD_RUNG, .build = build_roofline});
    rows_free(&placed);
}
