#include "lessons/trace.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"

void trace_free(trace *run) {
    for (size_t i = 0; i < run->row_count; i++)
        free(run->rows[i]);
    for (size_t i = 0; i < run->frame_count; i++)
        text_free(&run->frames[i].caption);
    free(run->rows);
    free(run->frames);
    free(run->arrows);
    text_free(&run->result);
    text_free(&run->remark);
}

void begin_frame(trace *run, int steps, const char *format, ...) {
    char words[400];
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    APPEND(run->frames, run->frame_count, (frame){.steps = steps});
    text_add(caption(run), words);
}

text *caption(trace *run) {
    return &run->frames[run->frame_count - 1].caption;
}

void count_operation(trace *run, const char *kind) {
    int index = 0;
    while (run->tallies[index].kind && !same(run->tallies[index].kind, kind))
        index++;
    run->tallies[index].kind = kind;
    run->tallies[index].count++;
    run->frames[run->frame_count - 1].operations++;
}

static cell_row *new_row(trace *run, const char *name, int count, int place) {
    cell_row *row = must_calloc(1, sizeof *row);
    snprintf(row->name, sizeof row->name, "%s", name);
    row->frame = (int)run->frame_count - 1;
    row->place = place;
    row->count = count;
    APPEND(run->rows, run->row_count, row);
    return row;
}

cell_row *add_row(trace *run, const char *name, int count) {
    cell_row *row = new_row(run, name, count, run->places++);
    for (int i = 0; i < count; i++)
        row->cells[i] = (cell){.column = i, .span = 1, .state = CELL_EMPTY};
    return row;
}

cell_row *add_input_row(trace *run, const char *name, const int64_t *values, int count) {
    cell_row *row = add_row(run, name, count);
    for (int i = 0; i < count; i++)
        row->cells[i] = (cell){values[i], i, i + 1, true, i, 1, CELL_KEPT};
    return row;
}

static cell_row *copy_cells(cell_row *to, const cell_row *from) {
    for (int i = 0; i < from->count; i++) {
        cell *copy = &to->cells[i];
        *copy = from->cells[i];
        copy->state = copy->state == CELL_EMPTY ? CELL_EMPTY : CELL_KEPT;
        memset(copy->read_in, 0, sizeof copy->read_in);
    }
    return to;
}

cell_row *continue_below(trace *run, const cell_row *from, const char *name) {
    return copy_cells(new_row(run, name, from->count, run->places++), from);
}

cell_row *continue_in_place(trace *run, const cell_row *from) {
    return copy_cells(new_row(run, from->name, from->count, from->place), from);
}

cell *cell_of(cell_at at) {
    return &at.row->cells[at.index];
}

int64_t read_cell(trace *run, cell_at at) {
    size_t now = run->frame_count - 1;
    cell_of(at)->read_in[now / 64] |= UINT64_C(1) << now % 64;
    return cell_of(at)->value;
}

bool was_read_in(const cell *one, int frame_index) {
    return one->read_in[frame_index / 64] >> frame_index % 64 & 1;
}

int64_t follow(trace *run, cell_at from, cell_at to) {
    APPEND(run->arrows, run->arrow_count, (arrow){from, to});
    return read_cell(run, from);
}

void write_cell(cell_at at, int64_t value) {
    cell *one = cell_of(at);
    one->value = value;
    one->has_range = false;
    one->state = CELL_WRITTEN;
    one->words[0] = '\0';
}

static void write_combined(cell_at at, int64_t value, int first, int end) {
    write_cell(at, value);
    cell *one = cell_of(at);
    one->first = first;
    one->end = end;
    one->has_range = true;
}

/* Maxima are taken only of numbers that are not negative, so both operators have zero. */
void write_identity(cell_at at) {
    write_combined(at, 0, 0, 0);
}

void copy_cell(trace *run, cell_at to, cell_at from) {
    cell source = *cell_of(from);
    write_combined(to, follow(run, from, to), source.first, source.end);
    cell_of(to)->has_range = source.has_range;
}

void combine_cells(trace *run, cell_at to, cell_at earlier, cell_at later) {
    cell left = *cell_of(earlier), right = *cell_of(later);
    int64_t a = follow(run, earlier, to), b = follow(run, later, to);
    write_combined(to, run->takes_maximum ? (a > b ? a : b) : a + b,
                   left.first < left.end ? left.first : right.first,
                   right.first < right.end ? right.end : left.end);
    count_operation(run, run->takes_maximum ? "comparison" : "addition");
}

void conclude_with(trace *run, const cell_row *answer_row) {
    for (int i = 0; i < answer_row->count; i++)
        text_addf(&run->result, "%s%" PRId64, i ? " " : "", answer_row->cells[i].value);
}
