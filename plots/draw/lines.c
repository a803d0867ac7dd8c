/* Panels of lines side by side, and the histogram. A legend is never inside a panel. */
#include <math.h>

#include "plots/draw/sheet.h"

static const double SAMPLE_EMS = 3.0, LEGEND_LINE_EMS = 1.25, LEGEND_SCALE = 0.88;

/* How many marks lie on the side to which this one's name runs. */
static size_t marks_passed(const panel *shown, size_t index, bool rightwards) {
    size_t passed = 0;
    for (size_t i = 0; i < shown->mark_count; i++) {
        double apart = shown->marks[i].x - shown->marks[index].x;
        passed += apart == 0 ? i < index : (apart > 0) == rightwards;
    }
    return passed;
}

/* All names run the same way, each above the lines that it passes, so that no line cuts one. */
static void fill_marks(blanks *list, const panel *shown) {
    text *out = blank(list, "marks");
    bool on_the_left = false;
    for (size_t i = 0; i < shown->mark_count; i++)
        on_the_left |= shown->marks[i].x * shown->marks[i].x < shown->x.low * shown->x.high;
    for (size_t i = 1; i < shown->x.tick_count && shown->x.categories; i++)
        text_addf(out,
                  "set arrow from first %g, graph 0 to first %g, graph 1 nohead back "
                  "linecolor rgb rule linewidth stroke/2\n",
                  (double)i - 0.5, (double)i - 0.5);
    for (size_t i = 0; i < shown->mark_count; i++) {
        double x = shown->marks[i].x;
        double rise = 0.6 + 1.2 * (double)marks_passed(shown, i, on_the_left);
        text_addf(out,
                  "set arrow from first %.9g, graph 0 to first %.9g, "
                  "screen high+down(%g) nohead back linestyle 100\nset label ",
                  x, x, rise + 0.4);
        add_quoted(out, make_label(" %s ", shown->marks[i].name.chars).chars);
        text_addf(out, " at first %.9g, screen high+down(%g) %s textcolor rgb faint\n", x, rise,
                  on_the_left ? "left" : "right");
    }
    if (shown->level > 0)
        text_addf(out,
                  "set object rectangle from graph 0, graph 0 to graph 1, first %g behind "
                  "fillcolor rgb shade fillstyle solid noborder\n"
                  "set arrow from graph 0, first %g to graph 1, first %g nohead back "
                  "linestyle 100\n",
                  shown->level, shown->level, shown->level);
}

static size_t listed(const panel *shown) {
    return shown->keys ? shown->keys : shown->count;
}

/* Of the legend's column that starts with this entry. */
static double column_width(const panel *shown, size_t first, size_t rows) {
    double widest = 0;
    for (size_t i = first; i < first + rows && i < listed(shown); i++)
        widest = fmax(widest, text_width(shown->series[i].name.chars));
    return SAMPLE_EMS + LEGEND_SCALE * widest;
}

static double legend_width(const panel *shown, size_t rows) {
    double total = 0;
    for (size_t first = 0; first < listed(shown); first += rows)
        total += column_width(shown, first, rows);
    return total;
}

static size_t legend_rows_below(const panel *shown, double width) {
    size_t rows = 1;
    while (rows < listed(shown) && legend_width(shown, rows) > width - 1)
        rows++;
    return rows;
}

static void fill_legend(blanks *list, const panel *shown, label corner, size_t rows) {
    text *out = blank(list, "legend");
    text_addf(out, "%s; keys = %zu; key_rows = %zu; array key_column[%zu] = [0", corner.chars,
              listed(shown), rows, listed(shown) + 1);
    double along = 0;
    for (size_t first = 0; first < listed(shown); first += rows)
        text_addf(out, ", %.1f", along += column_width(shown, first, rows));
    text_add(out, "]");
}

/* The same for every panel, so that their frames line up. In ems. */
typedef struct margins {
    double above, ticks, legend;
} margins;

static margins measure_margins(const chart *drawn, double width) {
    margins most = {0, 1.6, 0};
    for (size_t p = 0; p < drawn->count; p++) {
        const panel *shown = &drawn->panels[p];
        double heading = *shown->title.chars || *shown->remark.chars ? 1.7 : 0.3;
        most.above = fmax(most.above, heading + 1.2 * (double)shown->mark_count);
        for (size_t i = 0; i < shown->x.tick_count; i++)
            if (*fitted_tick(&shown->x, i, width - 8).below.chars)
                most.ticks = 2.8;
        if (drawn->count > 1)
            most.legend =
                fmax(most.legend, LEGEND_LINE_EMS * (double)legend_rows_below(shown, width));
    }
    return most;
}

static void write_panel(sheet *on, size_t index, const char *template) {
    const panel *shown = &on->chart->panels[index];
    bool alone = on->chart->count == 1;
    double width = on->width / (double)on->chart->count;
    margins around = measure_margins(on->chart, width);
    double left = widest_tick(&shown->y) + 3.6,
           right = alone ? legend_width(shown, listed(shown)) + 2.6 : 1.4;
    double below = around.ticks + 2.4 + around.legend;

    blanks list = {0};
    text_addf(blank(&list, "frame"),
              "edge = %zu./%zu; left = edge+across(%.1f); right = %zu./%zu-across(%.1f)\n"
              "low = down(%.1f); high = top-down(%.1f); ticks = %.1f",
              index, on->chart->count, left, index + 1, on->chart->count, right, below,
              around.above, around.ticks);
    if (alone)
        fill_legend(&list, shown, make_label("key_x = right+across(1.2); key_y = high-down(0.6)"),
                    listed(shown));
    else
        fill_legend(&list, shown,
                    make_label("key_x = edge+across(1.2); key_y = down(%.1f)", around.legend - 0.3),
                    legend_rows_below(shown, width));
    add_quoted(blank(&list, "title"), shown->title.chars);
    add_quoted(blank(&list, "remark"), shown->remark.chars);
    fill_axis(&list, "x", &shown->x, width - left - right);
    fill_axis(&list, "y", &shown->y, 0);
    fill_marks(&list, shown);
    fill_series(on, &list, shown);
    text_add(blank(&list, "plot"), template);
    fill_template(on->script, template_lines_gp, &list);
}

void write_lines(sheet *on) {
    for (size_t i = 0; i < on->chart->count; i++)
        write_panel(on, i, template_curves_gp);
}

void write_counts(sheet *on) {
    write_panel(on, 0, template_counts_gp);
}
