#include "plots/chart.h"

#include <stdlib.h>

#include "support/alloc.h"

panel *add_panel(chart *to, label title) {
    APPEND(to->panels, to->count, (panel){.title = title});
    return &to->panels[to->count - 1];
}

series *add_series(panel *to, label name, look style) {
    APPEND(to->series, to->count, (series){.name = name, .look = style});
    return &to->series[to->count - 1];
}

void add_point(series *to, point added) {
    APPEND(to->points, to->count, added);
}

void add_tick(axis *to, double at, label name, label below) {
    APPEND(to->ticks, to->tick_count, (tick){at, name, below});
}

void replace_subtitle(chart *drawn, size_t index, label line) {
    free(drawn->subtitles.items[index]);
    drawn->subtitles.items[index] = must_strdup(line.chars);
}

static int order_points(const void *left, const void *right) {
    const point *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

void sort_points(series *line) {
    if (line->points)
        qsort(line->points, line->count, sizeof *line->points, order_points);
}

void rescale_points(series *line, double factor) {
    for (size_t i = 0; i < line->count; i++) {
        line->points[i].y *= factor;
        line->points[i].low *= factor;
        line->points[i].high *= factor;
    }
}

void separate_categories(panel *shown) {
    for (size_t s = 0; s < shown->count; s++) {
        series *markers = &shown->series[s];
        if (markers->reference)
            continue;
        markers->scattered = true;
        for (size_t i = 0; i < markers->count; i++)
            markers->points[i].x += 0.7 * (((double)s + 0.5) / (double)shown->count - 0.5);
    }
}

static void panel_free(panel *shown) {
    for (size_t i = 0; i < shown->count; i++) {
        free(shown->series[i].points);
        strings_free(&shown->series[i].cells);
    }
    free(shown->series);
    free(shown->marks);
    free(shown->x.ticks);
    free(shown->y.ticks);
    strings_free(&shown->headings);
}

void drop_last_panel(chart *drawn) {
    panel_free(&drawn->panels[--drawn->count]);
}

void chart_free(chart *drawn) {
    for (size_t i = 0; i < drawn->count; i++)
        panel_free(&drawn->panels[i]);
    free(drawn->panels);
    strings_free(&drawn->subtitles);
    strings_free(&drawn->findings);
    *drawn = (chart){0};
}

void charts_free(charts *list) {
    for (size_t i = 0; i < list->count; i++)
        chart_free(&list->items[i]);
    free(list->items);
    *list = (charts){0};
}
