#include "suites/driver/explain/view.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "suites/driver/cli/wrap.h"

enum { TEXT_COLUMNS = 80, NAME_COLUMNS = 11, USUAL_GROUP = 4 };

short_text cell_line(const view *shown, const cell *one, int line) {
    short_text out = {""};
    bool is_empty = one->state == CELL_EMPTY;
    if (line == LINE_TAG)
        snprintf(out.chars, sizeof out.chars, "%s", one->tag);
    else if (line == LINE_VALUE && *one->words)
        snprintf(out.chars, sizeof out.chars, "%s", one->words);
    else if (line == LINE_VALUE && !is_empty)
        snprintf(out.chars, sizeof out.chars, "%" PRId64, one->value);
    else if (line == LINE_RANGE && shown->with_ranges && one->has_range && !is_empty)
        snprintf(out.chars, sizeof out.chars, one->first < one->end ? "%d:%d" : "none", one->first,
                 one->end - 1);
    return out;
}

int column_count(const trace *run) {
    int columns = 1;
    for (size_t i = 0; i < run->row_count; i++) {
        const cell_row *row = run->rows[i];
        for (const cell *one = row->cells; one < row->cells + row->count; one++)
            columns = one->column + one->span > columns ? one->column + one->span : columns;
    }
    return columns;
}

static frame sum_through(const trace *run, int frame_index) {
    frame sum = {0};
    for (int i = 0; i <= frame_index; i++) {
        sum.steps += run->frames[i].steps;
        sum.operations += run->frames[i].operations;
    }
    return sum;
}

short_text step_label(const trace *run, int frame_index) {
    int own = run->frames[frame_index].steps, last = sum_through(run, frame_index).steps;
    int all = sum_through(run, (int)run->frame_count - 1).steps;
    short_text out = {""};
    if (own == 1)
        snprintf(out.chars, sizeof out.chars, "Step %d of %d", last, all);
    else if (own > 1)
        snprintf(out.chars, sizeof out.chars, "Steps %d-%d of %d", last - own + 1, last, all);
    return out;
}

static void add_quantity(text *out, int count, const char *noun) {
    text_addf(out, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void add_counts(text *out, const trace *run, int frame_index) {
    frame sum = sum_through(run, frame_index);
    add_quantity(out, sum.operations, "operation");
    text_add(out, " in ");
    add_quantity(out, sum.steps, "step");
}

void add_totals(text *out, const trace *run) {
    add_counts(out, run, (int)run->frame_count - 1);
    for (int i = 0; run->tallies[1].kind && run->tallies[i].kind; i++) {
        text_add(out, i ? ", " : ": ");
        add_quantity(out, run->tallies[i].count, run->tallies[i].kind);
    }
    text_add(out, ".");
    if (run->remark.length)
        text_addf(out, " %s", run->remark.chars);
}

/* ---- As text: [written], !stalled!, and a dot where there is nothing yet. ---- */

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
