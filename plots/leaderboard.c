#include "plots/leaderboard.h"

#include <stdlib.h>
#include <string.h>

#include "plots/axis.h"
#include "plots/draw/gnuplot.h"
#include "results/cells.h"
#include "results/saved.h"
#include "support/alloc.h"

enum { MOST_PLACES = 40, LONGEST_NAME = 32 };

typedef struct board {
    label group, rate_column;
    const char *unit;
} board;

typedef struct place {
    named_record line;
    double rate;
} place;

static int fastest_first(const void *left, const void *right) {
    double a = ((const place *)left)->rate, b = ((const place *)right)->rate;
    return (a < b) - (a > b);
}

static label column_of(const board *self, const char *figure) {
    return make_label("%s.%s", self->group.chars, figure);
}

static void add_place(panel *shown, const board *self, place one, bool named) {
    const char *rate = self->rate_column.chars;
    label name = shorten(cell_named(one.line, "student"), LONGEST_NAME);
    series *bar = add_series(shown,
                             named ? make_label("%zu. %s", shown->count + 1, name.chars)
                                   : make_label("%zu.", shown->count + 1),
                             (look){BLUE});
    add_point(bar,
              (point){.x = one.rate,
                      .low = figure_of(one.line, make_label("%s_low", rate).chars, one.rate),
                      .high = figure_of(one.line, make_label("%s_high", rate).chars, one.rate)});
    double share = figure_of(one.line, column_of(self, "of_ceiling").chars, 0);
    strings_add(&bar->cells, figure_label(one.rate).chars);
    strings_add(&bar->cells, share > 0 ? percent_label(share).chars : "");
    label too_good = make_label("%s: " FAR_ABOVE_CEILING, self->group.chars);
    strings_add(&bar->cells, strstr(cell_named(one.line, "note"), too_good.chars) ? "suspect" : "");
}

static chart chart_places(const board *self, const place *places, size_t count, bool named) {
    chart drawn = {
        make_label("leaderboard-%s%s", slug(self->group.chars).chars, named ? "" : "-anonymous"),
        make_label("Leaderboard: %s", self->group.chars), .shape = SHAPE_BARS, .columns = 1};
    size_t bars = count < MOST_PLACES ? count : MOST_PLACES;
    strings_add(
        &drawn.subtitles,
        make_label("the fastest %zu of %zu right answers; %s time; whiskers are 95%% intervals",
                   bars, count, cell_named(places->line, column_of(self, "scope").chars))
            .chars);
    panel *shown = add_panel(&drawn, (label){0});
    strings_add(&shown->headings, self->unit);
    strings_add(&shown->headings, "of ceiling");
    strings_add(&shown->headings, "");
    for (size_t i = 0; i < bars; i++)
        add_place(shown, self, places[i], named);
    shown->x.title = make_label("throughput (%s)", self->unit);
    fit_linear(&shown->x, places->rate, "");
    return drawn;
}

static void add_boards(charts *list, const saved_table *marks, const board *self) {
    place *places = NULL;
    size_t count = 0;
    for (size_t i = 0; i < marks->count; i++) {
        named_record line = {&marks->header, &marks->records[i]};
        double rate = figure_of(line, self->rate_column.chars, 0);
        if (rate > 0)
            APPEND(places, count, (place){line, rate});
    }
    if (!places)
        return;
    qsort(places, count, sizeof *places, fastest_first);
    APPEND(list->items, list->count, chart_places(self, places, count, true));
    APPEND(list->items, list->count, chart_places(self, places, count, false));
    free(places);
}

bool plot_leaderboards(const saved_table *marks, const char *folder, failure *why) {
    charts list = {0};
    for (size_t i = 0; i < marks->header.count; i++) {
        const char *column = marks->header.items[i];
        bool operations = ends_with(column, ".gop_per_s");
        if (operations || ends_with(column, ".gb_per_s"))
            add_boards(&list, marks,
                       &(board){make_label("%.*s", (int)strcspn(column, "."), column),
                                make_label("%s", column), operations ? "Gop/s" : "GB/s"});
    }
    canvas page = {.formats = strings_split(DEFAULT_FORMATS, ',')};
    bool ok = !list.count || save_charts(&list, &page, folder, why);
    strings_free(&page.formats);
    charts_free(&list);
    return ok;
}
