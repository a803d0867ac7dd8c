/* gnuplot draws lines, a panel at a time. Bars and heat maps read better as plain tables. */
#include "plots/draw/terminal.h"

#include <math.h>
#include <string.h>

#include "plots/axis.h"
#include "plots/draw/gnuplot.h"

static void add_repeated(text *out, const char *piece, long times) {
    for (long i = 0; i < times; i++)
        text_add(out, piece);
}

static void add_right(text *out, const char *string, long width) {
    add_repeated(out, " ", width - (long)character_count(string));
    text_add(out, string);
}

static void end_line(text *out) {
    while (out->length && out->chars[out->length - 1] == ' ')
        out->length--;
    text_add(out, "\n");
}

static long widen(long width, const char *string) {
    return (long)character_count(string) > width ? (long)character_count(string) : width;
}

static long cell_width(const panel *shown, size_t column) {
    long width = widen(0, shown->headings.items[column]);
    for (size_t i = 0; i < shown->count; i++)
        if (shown->series[i].count)
            width = widen(width, shown->series[i].cells.items[column]);
    return width ? width + 2 : 0;
}

static void add_cells(text *out, const panel *shown, const strings *cells) {
    for (size_t column = 0; column < cells->count; column++)
        add_right(out, cells->items[column], cell_width(shown, column));
}

static void add_bars(text *out, const panel *shown, int columns) {
    long names = 0, length = columns - 2;
    for (size_t i = 0; i < shown->count; i++)
        names = widen(names, shown->series[i].name.chars);
    for (size_t column = 0; column < shown->headings.count; column++)
        length -= cell_width(shown, column);
    length = length - names > 12 ? length - names : 12;
    add_repeated(out, " ", names + 1 + length);
    add_cells(out, shown, &shown->headings);
    end_line(out);
    for (size_t i = 0; i < shown->count; i++) {
        const series *bar = &shown->series[i];
        add_right(out, bar->name.chars, names);
        text_add(out, " ");
        if (bar->count) {
            long filled = lround(share_along(&shown->x, bar->points[0].x) * (double)length);
            add_repeated(out, "#", filled);
            add_repeated(out, " ", length - filled);
            add_cells(out, shown, &bar->cells);
        } else {
            text_add(out, bar->cells.items[0]);
        }
        end_line(out);
    }
}

static label cell_at(const series *map, size_t x, size_t y) {
    for (size_t i = 0; i < map->count; i++)
        if (map->points[i].x == (double)x && map->points[i].y == (double)y)
            return make_label("%s%s", map->points[i].best ? "*" : "", map->cells.items[i]);
    return make_label("-");
}

static void add_heatmap(text *out, const panel *shown) {
    enum { CELL = 10, NAMES = 12 };
    text_addf(out, "%s down, %s across\n", shown->y.title.chars, shown->x.title.chars);
    add_repeated(out, " ", NAMES);
    for (size_t x = 0; x < shown->x.tick_count; x++)
        add_right(out, shorten(shown->x.ticks[x].name.chars, CELL - 1).chars, CELL);
    for (size_t y = 0; y < shown->y.tick_count; y++) {
        end_line(out);
        add_right(out, shorten(shown->y.ticks[y].name.chars, NAMES).chars, NAMES);
        for (size_t x = 0; x < shown->x.tick_count; x++)
            add_right(out, cell_at(shown->series, x, y).chars, CELL);
    }
    end_line(out);
}

/* As in templates/terminal.gp. */
static int letter_of(size_t index) {
    return index < 26 ? 'a' + (int)index : index < 52 ? 'A' + (int)index - 26 : ' ';
}

static void add_legend(text *out, const panel *shown, int columns) {
    size_t used = 0;
    for (size_t i = 0; i < shown->count + shown->mark_count; i++) {
        label entry = i < shown->count
                          ? make_label("  %c %s", letter_of(i), shown->series[i].name.chars)
                          : make_label("  | %s", shown->marks[i - shown->count].name.chars);
        if (used && used + character_count(entry.chars) >= (size_t)columns) {
            end_line(out);
            used = 0;
        }
        used += character_count(entry.chars);
        text_add(out, entry.chars);
    }
    end_line(out);
}

/* A character holds one letter, so markers that follow lines would hide the lines' own. */
static panel without_overlay(panel shown) {
    while (!shown.series[0].scattered && shown.series[shown.count - 1].scattered)
        shown.count--;
    return shown;
}

static bool add_lines(text *out, const panel *shown, int columns, failure *why) {
    panel plain = without_overlay(*shown);
    /* Letters have no shape or colour to explain. */
    plain.series += plain.keys, plain.count -= plain.keys, plain.keys = 0;
    chart alone = {make_label("panel"), .panels = &plain, .count = 1};
    canvas on = {CANVAS_TERMINAL, strings_split("txt", ','), columns};
    text picture = {0};
    bool ok = render_charts(&(charts){&alone, 1}, &on, &picture, why);
    text_add(out, shown->y.title.chars);
    end_line(out);
    strings lines = strings_split(text_string(&picture), '\n');
    for (size_t i = 0; i < lines.count; i++)
        if (lines.items[i][strspn(lines.items[i], " ")]) {
            text_add(out, lines.items[i]);
            end_line(out);
        }
    add_legend(out, &plain, columns);
    strings_free(&lines);
    text_free(&picture);
    strings_free(&on.formats);
    return ok;
}

static bool add_chart(text *out, const chart *drawn, int columns, failure *why) {
    text_addf(out, "%s== %s ==\n", out->length ? "\n" : "", drawn->title.chars);
    for (size_t i = 0; i < drawn->subtitles.count; i++) {
        text_add_printable(out, drawn->subtitles.items[i]);
        end_line(out);
    }
    for (size_t p = 0; p < drawn->count; p++) {
        const panel *shown = &drawn->panels[p];
        end_line(out);
        if (*shown->title.chars) {
            text_add(out, shown->title.chars);
            if (drawn->shape == SHAPE_BARS && *shown->remark.chars)
                text_addf(out, " (%s)", shown->remark.chars);
            end_line(out);
        }
        if (drawn->shape == SHAPE_BARS)
            add_bars(out, shown, columns);
        else if (drawn->shape == SHAPE_HEATMAP)
            add_heatmap(out, shown);
        else if (!add_lines(out, shown, columns, why))
            return false;
    }
    return true;
}

bool add_charts_as_text(text *out, const charts *list, int columns, failure *why) {
    for (size_t i = 0; i < list->count; i++)
        if (!add_chart(out, &list->items[i], columns, why))
            return false;
    return true;
}
