/* cpu/scalar, and the GPU's reductions by pairs and by shuffles. */
#include "suites/scan/lessons.h"

static cell_row *begin_with_input(trace *run, const exercise *asked) {
    begin_frame(run, 0, "The input. The result is to combine all of it, in order.");
    return add_input_row(run, "in", asked->values, asked->count);
}

static bool play_serial(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self, (void)why;
    cell_row *in = begin_with_input(run, asked), *total = add_row(run, "total", 1);
    write_identity(AT(total, 0));
    for (int i = 0; i < in->count; i++) {
        begin_frame(run, 1, "The running total takes in element %d.", i);
        cell_row *before = total;
        total = continue_in_place(run, total);
        total->cells[0].column = i;
        combine_cells(run, AT(total, 0), AT(before, 0), AT(in, i));
    }
    conclude_with(run, total);
    return true;
}

/* Each cell lies under the pair that it combines. A `level` is what separates one from the next. */
static void reduce_by_pairs(trace *run, const exercise *asked, const char *level, const char *how) {
    cell_row *from = begin_with_input(run, asked);
    for (int number = 1; from->count > 1; number++) {
        begin_frame(run, 1, "Each thread combines a neighbouring pair, %s.", how);
        char name[sizeof from->name];
        snprintf(name, sizeof name, "%s %d", level, number);
        cell_row *to = add_row(run, name, (from->count + 1) / 2);
        for (int i = 0, left = 0; i < to->count; i++, left += 2) {
            bool is_pair = left + 1 < from->count;
            to->cells[i].column = from->cells[left].column;
            to->cells[i].span = from->cells[left].span + (is_pair ? from->cells[left + 1].span : 0);
            if (is_pair)
                combine_cells(run, AT(to, i), AT(from, left), AT(from, left + 1));
            else
                copy_cell(run, AT(to, i), AT(from, left));
        }
        from = to;
    }
    conclude_with(run, from);
}

static bool play_naive(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self, (void)why;
    reduce_by_pairs(run, asked, "launch", "in global memory. Every level is a launch of its own");
    return true;
}

static bool play_shared(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self, (void)why;
    reduce_by_pairs(run, asked, "level",
                    "in shared memory. It is all one launch, with a barrier between the levels");
    return true;
}

/* Only the lanes that lead to a warp's total are drawn. */
static cell_row *reduce_by_shuffles(trace *run, cell_row *from, int lanes, const char *where) {
    for (int distance = 1; distance < lanes && distance < from->count; distance *= 2) {
        begin_frame(run, 1,
                    "%s, a lane takes in the register %d lane%s away, by a shuffle, which needs no "
                    "barrier.",
                    where, distance, distance > 1 ? "s" : "");
        char name[sizeof from->name];
        snprintf(name, sizeof name, "away %d", distance);
        cell_row *to = continue_below(run, from, name);
        for (int i = 0; i < from->count; i++)
            if (i % (2 * distance))
                to->cells[i].state = CELL_EMPTY;
            else if (i + distance < from->count)
                combine_cells(run, AT(to, i), AT(from, i), AT(from, i + distance));
        from = to;
    }
    return from;
}

static bool play_warps(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self;
    int lanes;
    if (!read_lanes(asked, &lanes, why))
        return false;
    cell_row *row = reduce_by_shuffles(run, add_lanes(run, asked, lanes), lanes, "In each warp");
    if (asked->count > lanes) {
        begin_frame(run, 0,
                    "Each warp puts its total in shared memory. The block then waits at its only "
                    "barrier.");
        row = add_warp_totals(run, row, lanes, false);
        row = reduce_by_shuffles(run, row, lanes, "Among the totals");
    }
    begin_frame(run, 0, "The first lane stores the result.");
    cell_row *out = add_row(run, "out", 1);
    copy_cell(run, AT(out, 0), AT(row, 0));
    conclude_with(run, out);
    return true;
}

/* The options are those that the scan declares. */
static const course reductions = {
    "reduce",
    "3,1,7,0,4,1,6,3",
    INT32_MIN,
    UINT32_MAX,
    {{"gpu/naive", "op,ranges", play_naive},
     {"gpu/shared", "op,ranges", play_shared},
     {"gpu/warp-shuffle", "op,ranges,lanes", play_warps},
     {"cpu/scalar", "op,ranges", play_serial}},
    .prepare = choose_operator,
};
REGISTER_COURSE(reductions)
