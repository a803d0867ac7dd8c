#include "driver/explain/view.h"

#include <inttypes.h>
#include <stdio.h>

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

void add_quantity(text *out, int count, const char *noun) {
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
