/* A trace as text: [written], !stalled!, and a dot where there is nothing yet. */
#include <stdio.h>
#include <string.h>

#include "driver/cli/wrap.h"
#include "driver/explain/view.h"

enum { TEXT_COLUMNS = 80, NAME_COLUMNS = 11, USUAL_GROUP = 4 };

static int column_width(const view *shown) {
    int width = 3;
    for (size_t i = 0; i < shown->run->row_count; i++) {
        const cell_row *row = shown->run->rows[i];
        for (const cell *one = row->cells; one < row->cells + row->count; one++)
            for (int line = 0; line < CELL_LINES; line++) {
                int chars = (int)strlen(cell_line(shown, one, line).chars) + (line ? 1 : 2);
                int needed = (chars + one->span - 1) / one->span;
                width = needed > width ? needed : width;
            }
    }
    return width;
}

static void add_cell(text *out, const view *shown, const cell *one, int line, int right_edge) {
    static const char *const marks[] = {
        [CELL_KEPT] = "  ", [CELL_WRITTEN] = "[]", [CELL_STALLED] = "!!", [CELL_EMPTY] = ". "};
    short_text words = cell_line(shown, one, line);
    const char *mark = marks[line == LINE_VALUE ? one->state : CELL_KEPT];
    int gap = right_edge - (int)out->length - (int)strlen(words.chars) - 2;
    /* A second line may start right behind its neighbour's closing space. */
    if (gap >= 0)
        text_addf(out, "%*s%c", gap, "", mark[0]);
    text_addf(out, "%s%c", words.chars, mark[1]);
}

static int columns_on_a_line(const trace *run, int width) {
    int room = (TEXT_COLUMNS - NAME_COLUMNS) / width;
    int group = run->grouped_columns ? run->grouped_columns : USUAL_GROUP;
    return room >= column_count(run) || room < group ? room : room / group * group;
}

/* Prints the cells from `first` that share a line, and returns the index of the next. */
static int print_stretch(const view *shown, const cell_row *row, int first, int width) {
    int room = columns_on_a_line(shown->run, width), end = first;
    int origin = row->cells[first].column / room * room;
    while (end < row->count && row->cells[end].column < origin + room)
        end++;
    for (int line = 0; line < CELL_LINES; line++) {
        text out = {0};
        text_addf(&out, "  %-*s", NAME_COLUMNS - 2, line || first ? "" : row->name);
        for (const cell *one = row->cells + first; one < row->cells + end; one++) {
            int edge = one->column + one->span - origin;
            add_cell(&out, shown, one, line, NAME_COLUMNS + (edge < room ? edge : room) * width);
        }
        int length = (int)out.length;
        while (length > 0 && out.chars[length - 1] == ' ')
            length--;
        if (length)
            printf("%.*s\n", length, out.chars);
        text_free(&out);
    }
    return end;
}

static void print_frame(const view *shown, int frame_index, int width) {
    const trace *run = shown->run;
    const frame *own = &run->frames[frame_index];
    text heading = {0};
    if (own->steps) {
        text_addf(&heading, "%s, ", step_label(run, frame_index).chars);
        add_quantity(&heading, own->operations, "operation");
        text_add(&heading, ". ");
    }
    text_add(&heading, own->caption.chars);
    putchar('\n');
    print_wrapped(stdout, "", 0, heading.chars);
    text_free(&heading);
    for (size_t i = 0; i < run->row_count; i++)
        for (int next = 0; run->rows[i]->frame == frame_index && next < run->rows[i]->count;)
            next = print_stretch(shown, run->rows[i], next, width);
}

void print_trace(const view *shown) {
    const trace *run = shown->run;
    printf("%s\n[x] was written in this step; !x! had to wait, or did not fit.\n", shown->title);
    int width = column_width(shown);
    for (size_t i = 0; i < run->frame_count; i++)
        print_frame(shown, (int)i, width);
    text totals = {0};
    add_totals(&totals, run);
    putchar('\n');
    print_wrapped(stdout, "Result:", 8, run->result.length ? run->result.chars : "nothing");
    print_wrapped(stdout, "Cost:", 8, totals.chars);
    text_free(&totals);
}
