/* A grid of cells, each darker the slower it is. */
#include <math.h>

#include "plots/draw/sheet.h"

void write_heatmap(sheet *on) {
    const panel *shown = on->chart->panels;
    const series *map = shown->series;
    double left = widest_tick(&shown->y) + 3.6, width = on->width - left - 9;
    double slowest = 1.1;
    for (size_t i = 0; i < map->count; i++)
        slowest = fmax(slowest, map->points[i].low);

    blanks list = {0};
    text_addf(blank(&list, "frame"), "left = across(%.1f); slowest = %.3f; darkest = %.3f", left,
              slowest, fmin(slowest, 4));
    add_quoted(blank(&list, "title"), shorten(shown->title.chars, 60).chars);
    add_quoted(blank(&list, "remark"), shown->remark.chars);
    fill_axis(&list, "x", &shown->x, width);
    fill_axis(&list, "y", &shown->y, 0);
    add_block(on, map);
    double scale = fmin(1, fmin(width / (double)shown->x.tick_count / 4.8,
                                (on->height - 6) / (double)shown->y.tick_count / 1.3));
    text *out = blank(&list, "figures");
    for (size_t i = 0; i < map->count && scale >= 0.5; i++) {
        const point *cell = &map->points[i];
        text_add(out, "set label ");
        add_quoted(out, map->cells.items[i]);
        text_addf(out, " center front at %g, %g font %s(%.2f) textcolor rgb legible(%.3f)\n",
                  cell->x, cell->y, cell->best ? "bold" : "type", scale, cell->low);
    }
    fill_template(on->script, template_heatmap_gp, &list);
}
