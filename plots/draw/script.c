#include "plots/draw/script.h"

#include <math.h>

#include "plots/draw/sheet.h"

static const double TITLE_EMS = 3.0, SUBTITLE_EMS = 1.25, SUBTITLE_SCALE = 0.85;

/* Breaks between words, and shortens a word that is longer than a line. */
static void wrap(strings *lines, const char *sentence, size_t width) {
    strings words = strings_split(sentence, ' ');
    text line = {0};
    for (size_t i = 0; i < words.count; i++) {
        label word = shorten(words.items[i], width);
        if (line.length && character_count(line.chars) + character_count(word.chars) >= width) {
            strings_add(lines, line.chars);
            line.length = 0;
        }
        text_add_item(&line, " ", word.chars);
    }
    if (line.length)
        strings_add(lines, line.chars);
    text_free(&line);
    strings_free(&words);
}

static size_t characters_across(double width, double scale) {
    return (size_t)((width - 2.4) / CHARACTER_EMS / scale);
}

static strings subtitle_lines(const chart *drawn, double width) {
    strings lines = {0};
    for (size_t i = 0; i < drawn->subtitles.count; i++)
        wrap(&lines, drawn->subtitles.items[i], characters_across(width, SUBTITLE_SCALE));
    return lines;
}

static double titles_height(const strings *subtitles) {
    return TITLE_EMS + SUBTITLE_EMS * (double)subtitles->count;
}

static void fill_titles(blanks *list, const chart *drawn, const strings *subtitles, double width) {
    add_quoted(blank(list, "title"),
               shorten(drawn->title.chars, characters_across(width, 1.4)).chars);
    text *out = blank(list, "subtitles");
    text_addf(out, "subtitles = %zu; array subtitle[subtitles+1]", subtitles->count);
    for (size_t i = 0; i < subtitles->count; i++) {
        text_addf(out, "\nsubtitle[%zu] = ", i + 1);
        add_quoted(out, subtitles->items[i]);
    }
}

static void write_panels(sheet *on) {
    static void (*const writers[])(sheet *) = {[SHAPE_LINES] = write_lines,
                                               [SHAPE_BARS] = write_bars,
                                               [SHAPE_HEATMAP] = write_heatmap,
                                               [SHAPE_COUNTS] = write_counts};
    writers[on->chart->shape](on);
}

/* In pixels. */
typedef struct page_size {
    double width, height, em;
} page_size;

/* A page grows or shrinks to its bars. A slide cannot, so its type shrinks if it must. */
static page_size choose_size(const chart *drawn, bool slide) {
    page_size size =
        slide ? (page_size){1920, 1080, drawn->count > 1 ? 27 : 30} : (page_size){1280, 760, 17};
    if (drawn->shape != SHAPE_BARS)
        return size;
    size.em = fmin(size.em, size.width / bars_width(drawn));
    strings subtitles = subtitle_lines(drawn, size.width / size.em);
    double titles = titles_height(&subtitles);
    strings_free(&subtitles);
    if (slide)
        size.em = fmin(size.em, size.height / (titles + bars_height(drawn, 1.2)));
    else
        size.height = ceil(size.em * (titles + bars_height(drawn, 1.7)));
    return size;
}

static void write_terminal_script(sheet *on, int columns) {
    const panel *shown = on->chart->panels;
    blanks list = {0};
    text_add(blank(&list, "name"), on->chart->name.chars);
    text_addf(blank(&list, "size"), "%d,26", columns);
    fill_axis(&list, "x", &shown->x, (columns - 16) * CHARACTER_EMS);
    fill_axis(&list, "y", &shown->y, 0);
    fill_series(on, &list, shown);
    for (size_t i = 0; i < shown->mark_count; i++)
        text_addf(blank(&list, "marks"),
                  "set arrow from first %.9g, graph 0 to first %.9g, graph 1 nohead linetype -1\n",
                  shown->marks[i].x, shown->marks[i].x);
    fill_template(on->script, template_terminal_gp, &list);
}

void write_script(const chart *drawn, const canvas *on, text *script, text *data) {
    text_addf(data, "# %s\n# x, y, the lower and upper quartile, and 1 for the best point.",
              drawn->title.chars);
    if (on->kind == CANVAS_TERMINAL) {
        write_terminal_script(&(sheet){drawn, .script = script, .data = data}, on->columns);
        return;
    }
    page_size size = choose_size(drawn, on->kind == CANVAS_SLIDE);
    strings subtitles = subtitle_lines(drawn, size.width / size.em);
    text panels = {0};
    write_panels(&(sheet){drawn, size.width / size.em,
                          size.height / size.em - titles_height(&subtitles), &panels, data});

    blanks list = {0};
    fill_titles(&list, drawn, &subtitles, size.width / size.em);
    text_add(blank(&list, "name"), drawn->name.chars);
    text_addf(blank(&list, "size"), "width = %.0f; height = %.0f; em = %.2f", size.width,
              size.height, size.em);
    for (size_t i = 0; i < on->formats.count; i++)
        text_add_item(blank(&list, "formats"), " ", on->formats.items[i]);
    text_add(blank(&list, "panels"), text_string(&panels));
    fill_template(script, template_page_gp, &list);
    text_free(&panels);
    strings_free(&subtitles);
}
