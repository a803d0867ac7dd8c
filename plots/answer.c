/* The picture of a histogram. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "plots/axis.h"
#include "plots/draw/gnuplot.h"
#include "plots/plots.h"
#include "support/files.h"

/* About one for each pixel. Past that, a step shows the largest of the bins under it. */
enum { MOST_STEPS = 1024 };

static double count_at(const rungs_column *column, uint64_t row) {
    return strtod(format_value(column->type, column->values, row * column->stride).chars, NULL);
}

static void add_steps(series *to, const rungs_column *column, uint64_t bins, uint64_t per_step) {
    add_point(to, (point){.x = -0.5});
    for (uint64_t first = 0; first < bins; first += per_step) {
        uint64_t end = first + per_step < bins ? first + per_step : bins;
        double most = 0;
        for (uint64_t bin = first; bin < end; bin++)
            most = fmax(most, count_at(column, bin));
        add_point(to, (point){.x = (double)first - 0.5, .y = most});
        add_point(to, (point){.x = (double)end - 0.5, .y = most});
    }
    add_point(to, (point){.x = (double)bins - 0.5});
}

static void fit_bins(axis *fitted, uint64_t bins) {
    *fitted = (axis){make_label("bin"), .low = -0.5, .high = (double)bins - 0.5};
    uint64_t step = 1;
    while (bins / step > 12)
        step *= 2;
    for (uint64_t bin = 0; bin < bins; bin += step)
        add_tick(fitted, (double)bin, make_label("%.0f", (double)bin), (label){0});
}

static chart chart_counts(const answer *histogram, const char *title) {
    static const char *const names[] = {"red", "green", "blue"};
    static const look looks[] = {{VERMILION}, {GREEN, .dash = DASHED}, {BLUE, .dash = DOTTED}};
    chart drawn = {make_label("histogram"), make_label("%s", title), .shape = SHAPE_COUNTS};
    uint64_t per_step = (histogram->rows + MOST_STEPS - 1) / MOST_STEPS;
    label bins = make_label("%.0f bins", (double)histogram->rows);
    if (per_step > 1)
        bins = make_label("%s; each step shows the largest count among %.0f neighbours", bins.chars,
                          (double)per_step);
    strings_add(&drawn.subtitles, bins.chars);

    panel *shown = add_panel(&drawn, (label){0});
    bool grey = histogram->column_count == 2;
    for (int i = 0; i < (grey ? 1 : 3); i++)
        add_steps(add_series(shown, make_label("%s", grey ? "samples" : names[i]),
                             grey ? (look){BLUE} : looks[i]),
                  &histogram->columns[i + 1], histogram->rows, per_step);
    fit_bins(&shown->x, histogram->rows);
    shown->y.title = make_label("count");
    fit_linear(&shown->y, fmax(y_extent(shown).high, 5), "");
    return drawn;
}

static const char *format_of(const char *path) {
    static const char *const formats[] = {"png", "svg", "pdf"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < 3; i++)
        if (strcasecmp(dot + 1, formats[i]) == 0)
            return formats[i];
    return NULL;
}

bool plot_answer(const answer *histogram, const char *title, const char *path, failure *why) {
    const char *format = format_of(path);
    if (!format)
        return fail(why, "%s: a chart is saved as .png, .svg or .pdf", path);
    if (histogram->rows == 0 || (histogram->column_count != 2 && histogram->column_count != 4))
        return fail(why, "only counts in one or three channels can be drawn as a chart");
    chart drawn = chart_counts(histogram, title);
    canvas page = {.formats = strings_split(format, ',')};
    text picture = {0};
    bool ok = render_charts(&(charts){&drawn, 1}, &page, &picture, why) &&
              write_file(path, picture.chars, picture.length, why);
    text_free(&picture);
    strings_free(&page.formats);
    chart_free(&drawn);
    return ok;
}
