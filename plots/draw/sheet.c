#include "plots/draw/sheet.h"

#include <math.h>

void add_block(sheet *on, const series *added) {
    text_addf(on->data, "\n\n# %s\n", added->name.chars);
    for (size_t i = 0; i < added->count; i++) {
        const point *at = &added->points[i];
        text_addf(on->data, "%.12g %.12g %.6g %.6g %d\n%s", at->x, at->y, at->low, at->high,
                  at->best, added->scattered && i + 1 < added->count ? "\n" : "");
    }
    on->blocks++;
}

double text_width(const char *string) {
    return CHARACTER_EMS * (double)character_count(string);
}

static double tick_width(const tick *shown) {
    return fmax(text_width(shown->name.chars), text_width(shown->below.chars));
}

double widest_tick(const axis *shown) {
    double widest = 0;
    for (size_t i = 0; i < shown->tick_count; i++)
        widest = fmax(widest, tick_width(&shown->ticks[i]));
    return widest;
}

static double share_along(const axis *shown, double at) {
    return shown->logarithmic ? log(at / shown->low) / log(shown->high / shown->low)
                              : (at - shown->low) / (shown->high - shown->low);
}

/* gnuplot reads a tick's text as a format. */
static void add_tick_text(text *out, const char *string) {
    text doubled = {0};
    for (const char *c = string; *c; c++)
        text_add_bytes(&doubled, *c == '%' ? "%%" : c, *c == '%' ? 2 : 1);
    add_quoted(out, text_string(&doubled));
    text_free(&doubled);
}

static void add_ticks(text *out, const axis *shown, double ems) {
    const char *comma = "";
    double free_from = -INFINITY;
    for (size_t i = 0; i < shown->tick_count; i++) {
        const tick *next = &shown->ticks[i];
        double centre = ems * share_along(shown, next->at), half = tick_width(next) / 2 + 0.15;
        if (ems > 0 && centre - half < free_from)
            continue;
        free_from = centre + half;
        text_add(out, comma);
        comma = ", ";
        add_tick_text(out, next->name.chars);
        if (*next->below.chars) {
            text_add(out, ".\"\\n\".");
            add_tick_text(out, next->below.chars);
        }
        /* In brackets, or a negative number would be taken from the text. */
        text_addf(out, " (%.12g)", next->at);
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
