#include "plots/draw/script.h"

#include <math.h>
#include <string.h>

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

/* Returns the height that they take, in ems. */
static double fill_titles(blanks *list, const chart *drawn, double width) {
    double room = (width - 2.4) / CHARACTER_EMS;
    add_quoted(blank(list, "title"), shorten(drawn->title.chars, (size_t)(room / 1.4)).chars);
    strings lines = {0};
    for (size_t i = 0; i < drawn->subtitles.count; i++)
        wrap(&lines, drawn->subtitles.items[i], (size_t)(room / SUBTITLE_SCALE));
    text *out = blank(list, "subtitles");
    text_addf(out, "array subtitle[%zu]; subtitles = %zu", lines.count + 1, lines.count);
    for (size_t i = 0; i < lines.count; i++) {
        text_addf(out, "\nsubtitle[%zu] = ", i + 1);
        add_quoted(out, lines.items[i]);
    }
    double height = TITLE_EMS + SUBTITLE_EMS * (double)lines.count;
    strings_free(&lines);
    return height;
}

void write_script(const chart *drawn, const canvas *on, text *script, text *data) {
    bool slide = on->kind == CANVAS_SLIDE;
    double width = slide ? 1920 : 1280, height = slide ? 1080 : 760, em = slide ? 28 : 16;
    blanks list = {0};
    text panels = {0};
    sheet page = {.chart = drawn, .width = width / em, .script = &panels, .data = data};
    page.height = height / em - fill_titles(&list, drawn, page.width);
    text_addf(data, "# %s\n# x, y, the lower and upper quartile, and 1 for the best point.",
              drawn->title.chars);
    if (drawn->shape == SHAPE_COUNTS)
        write_counts(&page);
    else
        write_lines(&page);

    text_add(blank(&list, "name"), drawn->name.chars);
    text_addf(blank(&list, "size"), "width = %.0f; height = %.0f; em = %.1f", width, height, em);
    for (size_t i = 0; i < on->formats.count; i++)
        text_add_item(blank(&list, "formats"), " ", on->formats.items[i]);
    text_add(blank(&list, "panels"), text_string(&panels));
    fill_template(script, template_page_gp, &list);
    text_free(&panels);
}
