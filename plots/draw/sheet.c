#include "plots/draw/sheet.h"

#include <math.h>
#include <string.h>

#include "plots/axis.h"

enum { MOST_NAMED_CATEGORIES = 10, MOST_MARKERS = 40 };

void add_block(sheet *on, const series *added) {
    text_addf(on->data, "\n\n# %s\n", added->name.chars);
    for (size_t i = 0; i < added->count; i++) {
        const point *at = &added->points[i];
        text_addf(on->data, "%.12g %.12g %.6g %.6g %d\n%s", at->x, at->y, at->low, at->high,
                  at->best, added->scattered && i + 1 < added->count ? "\n" : "");
    }
    /* gnuplot would not count an empty block, so it gets a point outside every range. */
    if (!added->count)
        text_add(on->data, "-1e30 -1e30 -1e30 -1e30 0\n");
    on->blocks++;
}

double text_width(const char *string) {
    double width = 0.64 * (double)character_count(string);
    for (const char *c = string; *c; c++)
        width += strchr("fijlrt/-.,:() ", *c) ? -0.28 : strchr("mwMW%", *c) ? 0.3 : 0;
    return width;
}

static double tick_width(const tick *shown) {
    return fmax(text_width(shown->name.chars), text_width(shown->below.chars));
}

double widest_tick(const axis *shown) {
    double widest = 0;
    for (size_t i = 0; i < shown->tick_count; i++) {
        tick fitted = fitted_tick(shown, i, 0);
        widest = fmax(widest, tick_width(&fitted));
    }
    return widest;
}

/* gnuplot reads a tick's text as a format. */
static void add_tick_text(text *out, const char *string) {
    text doubled = {0};
    for (const char *c = string; *c; c++)
        text_add_bytes(&doubled, *c == '%' ? "%%" : c, *c == '%' ? 2 : 1);
    add_quoted(out, text_string(&doubled));
    text_free(&doubled);
}

tick fitted_tick(const axis *shown, size_t index, double ems) {
    tick whole = shown->ticks[index];
    if (!shown->categories || shown->tick_count > MOST_NAMED_CATEGORIES)
        return whole;
    double share = ems > 0 ? ems / (double)shown->tick_count - 0.4 : 10;
    size_t room = (size_t)fmax(share / CHARACTER_EMS, 3);
    const char *name = whole.name.chars, *joint = strpbrk(name, ":/-. ");
    if (character_count(name) > room && joint && !*whole.below.chars)
        return (tick){whole.at,
                      shorten(make_label("%.*s", (int)(joint + 1 - name), name).chars, room),
                      shorten(joint + 1, room)};
    return (tick){whole.at, shorten(name, room), shorten(whole.below.chars, room)};
}

static void add_ticks(text *out, const axis *shown, double ems) {
    const char *comma = "";
    double free_from = -INFINITY;
    for (size_t i = 0; i < shown->tick_count; i++) {
        tick next = fitted_tick(shown, i, ems);
        double centre = ems * share_along(shown, next.at), half = tick_width(&next) / 2 + 0.15;
        if (ems > 0 && centre - half < free_from)
            continue;
        free_from = centre + half;
        text_add(out, comma);
        comma = ", ";
        add_tick_text(out, next.name.chars);
        if (*next.below.chars) {
            text_add(out, ".\"\\n\".");
            add_tick_text(out, next.below.chars);
        }
        /* In brackets, or a negative number would be taken from the text. */
        text_addf(out, " (%.12g)", next.at);
    }
}

void fill_axis(blanks *list, const char *name, const axis *shown, double ems) {
    add_quoted(blank(list, make_label("%s_title", name).chars), shown->title.chars);
    text *out = blank(list, make_label("%s_axis", name).chars);
    text_addf(out, "unset logscale %s; set %srange [%.12g:%.12g]", name, name, shown->low,
              shown->high);
    if (shown->logarithmic)
        text_addf(out, "; set logscale %s", name);
    text_addf(out, "\nset %stics (", name);
    add_ticks(out, shown, ems);
    text_add(out, ")");
}

static void add_style(text *out, size_t number, look style, double marker_size) {
    text_addf(out,
              "set style line %zu linecolor rgb \"#%06x\" pointtype %d pointsize marker*%g "
              "linewidth stroke*%s dashtype ",
              number, style.colour, (int)style.marker, style.marker == NO_MARKER ? 0 : marker_size,
              style.dash == BROAD ? "1.8" : "1");
    if (style.dash == SOLID || style.dash == BROAD)
        text_add(out, "solid");
    else if (style.dash <= DASHED)
        text_add(out, style.dash == DOTTED ? "(1,3)" : "(5,3)");
    else
        text_addf(out, "(%d,2,1,2)", 4 * (style.dash - DASHED));
}

void fill_series(sheet *on, blanks *list, const panel *shown) {
    text *out = blank(list, "series");
    text_addf(out,
              "count = %zu; array name[count]; array block[count]; array joined[count]; "
              "array dashed[count]; array stride[count]",
              shown->count);
    for (size_t i = 0; i < shown->count; i++) {
        const series *line = &shown->series[i];
        text_addf(out, "\nname[%zu] = ", i + 1);
        add_quoted(out, line->name.chars);
        text_addf(out,
                  "; block[%zu] = %zu; joined[%zu] = %d; dashed[%zu] = %d; stride[%zu] = %zu\n",
                  i + 1, on->blocks, i + 1, !line->scattered, i + 1, line->look.dash == DASHED,
                  i + 1, line->count / MOST_MARKERS + 1);
        /* Among categories no line helps the eye to find a marker. */
        add_style(out, i + 1, line->look, shown->x.categories ? 1.4 : 1);
        add_block(on, line);
    }
}
