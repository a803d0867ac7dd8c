/* A frame as a 16:9 slide. The frames of a trace share a layout, so only what changes moves. */
#include <math.h>
#include <string.h>

#include "driver/explain/view.h"
#include "plots/report_tables.h"

enum { SLIDE_WIDTH = 1280, SLIDE_HEIGHT = 720, MARGIN = 40, GRID_TOP = 138, GRID_BOTTOM = 652 };
enum { CAPTION_CHARACTERS = 100, FOOTER_CHARACTERS = 120, MOST_PLACES = 32 };

/* In the grid's own units, which are scaled to fit the slide. */
static const double VALUE_SIZE = 26, SMALL_DETAIL = 17, NAME_SIZE = 21, NAME_WIDTH = 108;
static const double VALUE_HEIGHT = 36, CELL_GAP = 6, ROW_GAP = 26;
static const double GLYPH_WIDTH = 0.62, WIDEST_COLUMN = 125, WIDEST_ROW_GAP = 70, MOST_SCALE = 1.5;

/* From Okabe and Ito's colours, which most colour-blind people can tell apart. */
#define BLUE "#0072b2"
#define RED "#d55e00"
#define INK "#1a1a1a"
#define GREY "#5f6670"
#define DETAIL_STYLE "xml:space=\"preserve\" fill=\"#6a2c91\""

typedef struct layout {
    double detail_size, column, row_gap, scale, left, top;
    bool details_beside; /* rather than under the value */
    double height[MOST_PLACES], y[MOST_PLACES];
} layout;

/* The range and the tag share a line. */
static text detail_of(const view *shown, const cell *one) {
    text detail = {0};
    for (int line = LINE_RANGE; line < CELL_LINES; line++)
        if (*cell_line(shown, one, line).chars)
            text_add_item(&detail, "  ", cell_line(shown, one, line).chars);
    return detail;
}

static void make_room(layout *grid, const view *shown, const cell_row *row) {
    double *height = &grid->height[row->place];
    *height = fmax(*height, VALUE_HEIGHT);
    for (const cell *one = row->cells; one < row->cells + row->count; one++) {
        text detail = detail_of(shown, one);
        double value = VALUE_SIZE * (double)strlen(cell_line(shown, one, LINE_VALUE).chars);
        double rest = 0.85 * grid->detail_size * (double)detail.length;
        double words = grid->details_beside ? value + rest + 3 * CELL_GAP : fmax(value, rest);
        grid->column = fmax(grid->column, (words * GLYPH_WIDTH + 2.5 * CELL_GAP) / one->span);
        if (detail.length && !grid->details_beside)
            *height = VALUE_HEIGHT + grid->detail_size;
        text_free(&detail);
    }
}

static layout lay_out(const view *shown, const cell_row *const *visible, bool details_beside,
                      double detail_size) {
    const trace *run = shown->run;
    layout grid = {.detail_size = detail_size, .details_beside = details_beside};
    for (size_t i = 0; i < run->row_count; i++)
        if (!run->changes_shape || visible[run->rows[i]->place] == run->rows[i])
            make_room(&grid, shown, run->rows[i]);
    double columns = column_count(run), gaps = fmax(1, run->places - 1), cells = 0;
    for (int place = 0; place < run->places; place++)
        cells += grid.height[place];
    double across = SLIDE_WIDTH - 2 * MARGIN, down = GRID_BOTTOM - GRID_TOP;
    grid.scale = fmin(MOST_SCALE, fmin(across / (NAME_WIDTH + columns * grid.column),
                                       down / (cells + gaps * ROW_GAP)));
    /* Whichever direction has room to spare is spread out. */
    grid.column =
        fmax(grid.column, fmin(WIDEST_COLUMN, (across / grid.scale - NAME_WIDTH) / columns));
    grid.row_gap =
        fmin(WIDEST_ROW_GAP / grid.scale * MOST_SCALE, (down / grid.scale - cells) / gaps);
    for (int place = 1; place < run->places; place++)
        grid.y[place] = grid.y[place - 1] + grid.height[place - 1] + grid.row_gap;
    grid.left = MARGIN + (across - grid.scale * (NAME_WIDTH + columns * grid.column)) / 2;
    grid.top = GRID_TOP + (down - grid.scale * (cells + gaps * grid.row_gap)) / 2;
    return grid;
}

static layout largest_layout(const view *shown, const cell_row *const *visible,
                             double detail_size) {
    layout stacked = lay_out(shown, visible, false, detail_size);
    layout beside = lay_out(shown, visible, true, detail_size);
    return beside.scale > stacked.scale ? beside : stacked;
}

static void add_label(text *out, double x, double y, double size, const char *style,
                      const char *words) {
    if (!*words)
        return;
    text_addf(out, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.0f\" %s>", x, y, size, style);
    add_escaped(out, words);
    text_add(out, "</text>\n");
}

static void add_paragraph(text *out, double y, double size, size_t most, const char *style,
                          const char *prose) {
    for (int line = 0; *prose; line++) {
        size_t length = strlen(prose);
        const char *space = length > most ? memrchr(prose, ' ', most) : NULL;
        text piece = {0};
        text_add_bytes(&piece, prose, space ? (size_t)(space - prose) : length);
        add_label(out, MARGIN, y + 1.25 * size * line, size, style, piece.chars);
        prose += piece.length + (space != NULL);
        text_free(&piece);
    }
}

static double centre_of(const layout *grid, const cell *one) {
    return NAME_WIDTH + (one->column + one->span / 2.0) * grid->column;
}

static const char *paint_for(const cell *one, bool is_new, bool is_read) {
    if (one->state == CELL_EMPTY)
        return "fill=\"none\" stroke=\"#b4bac2\" stroke-dasharray=\"5 4\"";
    if (one->state == CELL_STALLED)
        return is_new ? "fill=\"#ffd2b3\" stroke=\"" RED "\" stroke-width=\"4\""
                      : "fill=\"#ffe9d9\" stroke=\"" RED "\"";
    if (one->state == CELL_WRITTEN && is_new)
        return "fill=\"#b9defa\" stroke=\"" BLUE "\" stroke-width=\"3\"";
    if (is_read)
        return "fill=\"#fff6c2\" stroke=\"#8a7a00\" stroke-width=\"2\"";
    return one->state == CELL_WRITTEN ? "fill=\"#e8f3fc\" stroke=\"#8fb8d6\""
                                      : "fill=\"#f6f7f8\" stroke=\"#b4bac2\"";
}

static void label_cell(text *out, const view *shown, const layout *grid, const cell *one, double y,
                       double height) {
    short_text value = cell_line(shown, one, LINE_VALUE);
    text detail = detail_of(shown, one);
    double x = centre_of(grid, one), inset = one->span * grid->column / 2 - 1.5 * CELL_GAP;
    double base = y + (detail.length ? VALUE_HEIGHT : height) / 2 + 0.35 * VALUE_SIZE;
    if (detail.length && grid->details_beside) {
        add_label(out, x - inset, base, VALUE_SIZE, "", value.chars);
        add_label(out, x + inset, base, grid->detail_size, "text-anchor=\"end\" " DETAIL_STYLE,
                  detail.chars);
    } else {
        add_label(out, x, base, VALUE_SIZE, "text-anchor=\"middle\"", value.chars);
        add_label(out, x, y + height - CELL_GAP, grid->detail_size,
                  "text-anchor=\"middle\" " DETAIL_STYLE, text_string(&detail));
    }
    text_free(&detail);
}

static void draw_row(text *out, const view *shown, const layout *grid, const cell_row *row,
                     int now) {
    double y = grid->y[row->place], height = grid->height[row->place];
    add_label(out, NAME_WIDTH - 2 * CELL_GAP, y + height / 2 + 0.35 * NAME_SIZE, NAME_SIZE,
              row->frame == now ? "text-anchor=\"end\" fill=\"" BLUE "\""
                                : "text-anchor=\"end\" fill=\"" GREY "\"",
              row->name);
    for (const cell *one = row->cells; one < row->cells + row->count; one++) {
        double x = centre_of(grid, one), width = one->span * grid->column - CELL_GAP;
        text_addf(out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"5\" %s/>\n",
                  x - width / 2, y, width, height,
                  paint_for(one, row->frame == now, was_read_in(one, now)));
        label_cell(out, shown, grid, one, y, height);
    }
}

static void draw_arrow(text *out, const layout *grid, const arrow *one, bool is_new) {
    const cell *source = cell_of(one->from), *target = cell_of(one->to);
    int above = one->from.row->place;
    double x0 = centre_of(grid, source), y0 = grid->y[above] + grid->height[above];
    double x1 = centre_of(grid, target), y1 = grid->y[one->to.row->place] - 1;
    /* Arrows into one cell land apart, each on the side that it comes from. */
    double reach = 0.3 * target->span * grid->column;
    x1 += fmax(-reach, fmin(reach, (x0 - x1) / 4));
    const char *colour = is_new ? BLUE : "#9aa3ad";
    text_addf(out,
              "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\" "
              "stroke-width=\"%.1f\"/>\n"
              "<path d=\"M1 0l-11 -4.5v9z\" fill=\"%s\" transform=\"translate(%.1f %.1f) "
              "rotate(%.1f)\"/>\n",
              x0, y0, x1, y1, colour, is_new ? 2.2 : 1.4, colour, x1, y1,
              atan2(y1 - y0, x1 - x0) * 180 / M_PI);
}

static void draw_grid(text *out, const view *shown, int now) {
    const trace *run = shown->run;
    const cell_row *visible[MOST_PLACES] = {0};
    for (size_t i = 0; i < run->row_count && run->rows[i]->frame <= now; i++)
        visible[run->rows[i]->place] = run->rows[i];
    /* Details such as banks are as large as the values, unless that would shrink the values much.
     */
    layout large = largest_layout(shown, visible, VALUE_SIZE);
    layout small = largest_layout(shown, visible, SMALL_DETAIL);
    layout grid = large.scale > 0.8 * small.scale ? large : small;
    text_addf(out, "<g transform=\"translate(%.1f %.1f) scale(%.4f)\">\n", grid.left, grid.top,
              grid.scale);
    for (int place = 0; place < run->places; place++)
        if (visible[place])
            draw_row(out, shown, &grid, visible[place], now);
    /* An arrow from further up would cross other rows, so its source is only coloured. */
    for (const arrow *one = run->arrows; one < run->arrows + run->arrow_count; one++) {
        const cell_row *from = one->from.row, *to = one->to.row;
        if (to->place == from->place + 1 && visible[to->place] == to &&
            visible[from->place] == from)
            draw_arrow(out, &grid, one, to->frame == now);
    }
    text_add(out, "</g>\n");
}

void add_svg_frame(text *out, const view *shown, int frame_index) {
    const trace *run = shown->run;
    text_addf(out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
              "height=\"%d\" font-family=\"Helvetica, Arial, sans-serif\" fill=\"" INK "\">\n"
              "<rect width=\"%d\" height=\"%d\" fill=\"white\"/>\n",
              SLIDE_WIDTH, SLIDE_HEIGHT, SLIDE_WIDTH, SLIDE_HEIGHT, SLIDE_WIDTH, SLIDE_HEIGHT);
    add_label(out, MARGIN, 48, 30, "font-weight=\"bold\"", shown->title);
    add_label(out, SLIDE_WIDTH - MARGIN, 48, 26, "text-anchor=\"end\" fill=\"" BLUE "\"",
              step_label(run, frame_index).chars);
    add_paragraph(out, 86, 23, CAPTION_CHARACTERS, "", run->frames[frame_index].caption.chars);
    draw_grid(out, shown, frame_index);
    text footer = {0};
    if ((size_t)frame_index + 1 == run->frame_count) {
        add_totals(&footer, run);
    } else {
        text_add(&footer, "So far ");
        add_counts(&footer, run, frame_index);
        text_add(&footer,
                 ". Blue is written, yellow is read, and orange had to wait or did not fit.");
    }
    add_paragraph(out, GRID_BOTTOM + 32, 19, FOOTER_CHARACTERS, "fill=\"" GREY "\"", footer.chars);
    text_free(&footer);
    text_add(out, "</svg>\n");
}
