#include "plots/palette.h"

#include <stdlib.h>

#include "support/alloc.h"

/* Baselines are drawn dark and open, and the other rungs filled, with crosses to spare. */
static const uint32_t RUNG_COLOURS[] = {WINE, ORANGE, GREEN, SKY, PINK, INDIGO, OLIVE, BLUE};
static const uint32_t BASELINE_COLOURS[] = {BLACK, OLIVE, INDIGO, SKY, PINK, GREEN};
static const marker RUNG_MARKERS[] = {SQUARE,   TRIANGLE, DIAMOND, WEDGE,
                                      PENTAGON, STAR,     CROSS,   PLUS};
static const marker BASELINE_MARKERS[] = {OPEN_SQUARE, OPEN_TRIANGLE, OPEN_DIAMOND, OPEN_CIRCLE,
                                          OPEN_WEDGE};

typedef struct palette {
    strings rungs;
    look *looks;
    int *met_on; /* the last ladder that had each rung */
    int ladder;
} palette;

/* Worst is to look like any other rung, and next to share a colour with one on this ladder. */
static size_t confusion(const palette *given, look candidate) {
    size_t total = 0;
    for (size_t i = 0; i < given->rungs.count; i++) {
        bool colour = given->looks[i].colour == candidate.colour,
             shape = given->looks[i].marker == candidate.marker;
        total += colour && shape                     ? 1000
                 : given->met_on[i] == given->ladder ? 4U * colour + shape
                                                     : 0;
    }
    return total;
}

/* The ceiling and the top of a ladder, which is always called tuned, have a look for each side. */
static look choose_look(const palette *given, const saved_row *row, size_t place) {
    if (row->role == SAVED_CEILING)
        return (look){GREY, row->on_gpu ? CROSS : PLUS};
    if (same(row->field[FIELD_RUNG], row->on_gpu ? "gpu/tuned" : "cpu/tuned"))
        return (look){row->on_gpu ? VERMILION : BLUE, CIRCLE};
    bool baseline = row->role == SAVED_BASELINE;
    size_t colours = baseline ? COUNT_OF(BASELINE_COLOURS) : COUNT_OF(RUNG_COLOURS);
    size_t markers = baseline ? COUNT_OF(BASELINE_MARKERS) : COUNT_OF(RUNG_MARKERS);
    look best = {0};
    for (size_t i = 0, least = SIZE_MAX; i < colours * markers && least; i++) {
        look candidate = {
            (baseline ? BASELINE_COLOURS : RUNG_COLOURS)[(place + i) % colours],
            (baseline ? BASELINE_MARKERS : RUNG_MARKERS)[(place + i / colours) % markers]};
        size_t found = confusion(given, candidate);
        if (found < least) {
            least = found;
            best = candidate;
        }
    }
    return best;
}

static void add_ladder(palette *given, rows side) {
    groups rungs = group_rows(side, FIELD_BIT(FIELD_RUNG));
    given->ladder++;
    for (size_t i = 0; i < rungs.count; i++) {
        long known = strings_find(&given->rungs, rungs.items[i].items[0]->field[FIELD_RUNG]);
        if (known >= 0)
            given->met_on[known] = given->ladder;
    }
    size_t places[SAVED_CEILING + 1] = {0};
    for (size_t i = 0; i < rungs.count; i++) {
        const saved_row *row = rungs.items[i].items[0];
        size_t place = places[row->role]++, next = given->rungs.count;
        if (strings_find(&given->rungs, row->field[FIELD_RUNG]) >= 0)
            continue;
        given->looks[next] = choose_look(given, row, place);
        given->met_on[next] = given->ladder;
        strings_add(&given->rungs, row->field[FIELD_RUNG]);
    }
    groups_free(&rungs);
}

static void add_run(palette *given, const saved_run *run) {
    rows all = all_rows(run);
    groups problems = group_rows(all, FIELD_BIT(FIELD_PROBLEM));
    for (size_t i = 0; i < 2 * problems.count; i++) {
        rows side = on_side(problems.items[i / 2], i % 2);
        add_ladder(given, side);
        rows_free(&side);
    }
    groups_free(&problems);
    rows_free(&all);
}

/* Cool colours for the CPU and warm ones for the GPU. Bars are named, so they need only one each.
 */
static uint32_t side_colour(const series *line, bool is_bar, size_t taken[2]) {
    static const uint32_t leading[] = {BLUE, VERMILION}, ceilings[] = {0x9fb3c8, 0xc9ab9a};
    static const uint32_t others[2][4] = {{SKY, INDIGO, 0x44aa99, 0x6677cc},
                                          {ORANGE, WINE, 0x8c510a, 0xee8877}};
    if (line->look.dash == BROAD)
        return ceilings[line->on_gpu];
    if (is_bar || line->look.marker == CIRCLE)
        return leading[line->on_gpu];
    return others[line->on_gpu][taken[line->on_gpu]++ % COUNT_OF(others[0])];
}

static void style_panel(panel *shown, const palette *given, bool bars) {
    size_t taken[2] = {0, 0};
    for (series *line = shown->series; line < shown->series + shown->count; line++) {
        long known = line->rung ? strings_find(&given->rungs, line->rung) : -1;
        if (known < 0)
            continue;
        line->look.colour = given->looks[known].colour;
        line->look.marker = given->looks[known].marker;
        if (shown->by_side)
            line->look.colour = side_colour(line, bars, taken);
        /* With more rungs than looks, the later of two gets a dash pattern of its own. */
        int twins = 0;
        for (const series *earlier = shown->series; earlier < line; earlier++)
            twins += earlier->look.colour == line->look.colour &&
                     earlier->look.marker == line->look.marker;
        if (twins && !bars)
            line->look.dash = DASHED + twins;
    }
}

void style_rungs(charts *drawn, const chosen_run *runs, size_t count) {
    size_t most = 0;
    for (size_t r = 0; r < count; r++)
        most += runs[r].run->row_count;
    palette given = {.looks = must_calloc(most, sizeof(look)),
                     .met_on = must_calloc(most, sizeof(int))};
    for (size_t r = 0; r < count; r++)
        add_run(&given, runs[r].run);
    for (size_t c = 0; c < drawn->count; c++)
        for (size_t p = 0; p < drawn->items[c].count; p++)
            style_panel(&drawn->items[c].panels[p], &given, drawn->items[c].shape == SHAPE_BARS);
    strings_free(&given.rungs);
    free(given.looks);
    free(given.met_on);
}
