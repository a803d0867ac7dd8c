/* A grid of panels of horizontal bars, with names on the left and figures on the right. */
#include <math.h>

#include "plots/draw/sheet.h"

static const double AXIS_EMS = 2.3, GAP_EMS = 1.3;

static double heading_height(const chart *drawn) {
    return *drawn->panels[0].remark.chars ? 2.9 : 1.7;
}

static double bar_count(const chart *drawn) {
    size_t bars = 0;
    for (size_t i = 0; i < drawn->count; i += drawn->columns)
        bars += drawn->panels[i].count;
    return (double)bars;
}

double bars_height(const chart *drawn, double pitch) {
    size_t rows_of_panels = drawn->count / drawn->columns;
    return (double)rows_of_panels * (heading_height(drawn) + AXIS_EMS) + pitch * bar_count(drawn);
}

static double names_width(const chart *drawn) {
    double widest = text_width(drawn->panels[0].x.title.chars) * 0.85;
    for (size_t p = 0; p < drawn->count; p++)
        for (size_t i = 0; i < drawn->panels[p].count; i++)
            widest = fmax(widest, text_width(drawn->panels[p].series[i].name.chars));
    return widest + 3.2;
}

/* Over all panels, so that their figures line up; 0 for a column that none uses. */
static double cell_width(const chart *drawn, size_t column) {
    double widest = 0;
    for (size_t p = 0; p < drawn->count; p++) {
        const panel *shown = &drawn->panels[p];
        widest = fmax(widest, 0.85 * text_width(shown->headings.items[column]));
        for (size_t i = 0; i < shown->count; i++)
            if (shown->series[i].count)
                widest = fmax(widest, 1.05 * text_width(shown->series[i].cells.items[column]));
    }
    return widest > 0 ? widest + GAP_EMS : 0;
}

static double cells_width(const chart *drawn, size_t columns) {
    double total = 0;
    for (size_t i = 0; i < columns; i++)
        total += cell_width(drawn, i);
    return total;
}

double bars_width(const chart *drawn) {
    const double shortest_bars = drawn->columns > 1 ? 10 : 22;
    return names_width(drawn) +
           (double)drawn->columns *
               (shortest_bars + cells_width(drawn, drawn->panels[0].headings.count));
}

static void add_figure(text *out, const char *figure, double right, const char *where) {
    if (!*figure)
        return;
    text_add(out, "set label ");
    add_quoted(out, figure);
    text_addf(out, " right at screen right+across(%.1f), %s\n", right, where);
}

static void add_beside_bar(text *out, const series *bar, size_t place, const axis *along) {
    text_add(out, "set label ");
    add_quoted(out, make_label(" %s", bar->cells.items[0]).chars);
    text_addf(out, " at first %.9g, %zu textcolor rgb ink\n",
              bar->count ? fmin(bar->points[0].high, along->high) : along->low, place);
}

/* In a table, or with panels side by side at each bar's end, where it is clear whose they are. */
static void fill_figures(blanks *list, const chart *drawn, const panel *shown) {
    text *out = blank(list, "figures");
    for (size_t column = 0; column < shown->headings.count && drawn->columns == 1; column++) {
        double right = cells_width(drawn, column + 1);
        add_figure(out, shown->headings.items[column], right,
                   "screen high+down(0.7) font type(0.85) textcolor rgb faint");
        for (size_t i = 0; i < shown->count; i++)
            if (shown->series[i].count)
                add_figure(out, shown->series[i].cells.items[column], right,
                           make_label("first %zu textcolor rgb ink", i + 1).chars);
    }
    bool words_inside = false;
    for (size_t i = 0; i < shown->count; i++)
        if (!shown->series[i].count || drawn->columns > 1) {
            add_beside_bar(out, &shown->series[i], i + 1, &shown->x);
            words_inside = true;
        }
    /* The grid would run through them. */
    text_addf(out, "gridded = %d; origin = %.12g\n", !words_inside, shown->x.low);
}

static void write_panel(sheet *on, size_t index, double above, double pitch) {
    const chart *drawn = on->chart;
    const panel *shown = &drawn->panels[index];
    size_t column = index % drawn->columns;
    double names = names_width(drawn), width = (on->width - names) / (double)drawn->columns;
    double left = names + width * (double)column;
    double length = width - cells_width(drawn, shown->headings.count) - 1.4;

    blanks list = {0};
    text_addf(blank(&list, "frame"),
              "left = across(%.1f); right = left+across(%.1f); named = %d\n"
              "high = top-down(%.1f); low = high-down(%.2f)",
              left, length, column == 0, above, pitch * (double)shown->count);
    size_t room = (size_t)((width - 1.4) / CHARACTER_EMS / 1.12);
    add_quoted(blank(&list, "title"), shorten(shown->title.chars, room).chars);
    text_addf(blank(&list, "title_rise"), "%.1f", heading_height(drawn) - 1);
    add_quoted(blank(&list, "remark"),
               shorten(shown->remark.chars, (size_t)(length / CHARACTER_EMS)).chars);
    fill_axis(&list, "x", &shown->x, length);
    fill_series(on, &list, shown);
    fill_figures(&list, drawn, shown);
    if (shown->level > 0)
        text_addf(blank(&list, "plot"), "level = %g\n", shown->level);
    text_add(blank(&list, "plot"), shown->level > 0 ? template_spreads_gp : template_lengths_gp);
    fill_template(on->script, template_bars_gp, &list);
}

void write_bars(sheet *on) {
    const chart *drawn = on->chart;
    double pitch = fmin((on->height - bars_height(drawn, 0)) / bar_count(drawn), 6);
    /* A few bars leave a slide part empty; they then sit a little above its middle. */
    double above = 0.35 * (on->height - bars_height(drawn, pitch));
    for (size_t first = 0; first < drawn->count; first += drawn->columns) {
        above += heading_height(drawn);
        for (size_t i = 0; i < drawn->columns; i++)
            write_panel(on, first + i, above, pitch);
        above += pitch * (double)drawn->panels[first].count + AXIS_EMS;
    }
}
