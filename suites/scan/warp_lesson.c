/* gpu/warp-shuffle: one block, with one element in each lane. */
#include "suites/scan/lessons.h"

bool read_lanes(const exercise *asked, int *lanes, failure *why) {
    *lanes = asked->count > 16 ? 8 : 4;
    if (!read_setting(asked, "lanes", 2, MOST_VALUES, lanes, why))
        return false;
    if (*lanes & (*lanes - 1))
        return fail(why, "--lanes is a power of two, not %d", *lanes);
    return asked->count <= *lanes * *lanes ||
           fail(why, "one warp combines the warps' totals, so %d --lanes take at most %d values",
                *lanes, *lanes * *lanes);
}

/* Each cell is as wide as its warp. */
static cell_row *add_warp_row(trace *run, const char *name, int count, int lanes) {
    cell_row *row = add_row(run, name, (count + lanes - 1) / lanes);
    for (int warp = 0, first = 0; warp < row->count; warp++, first += lanes) {
        row->cells[warp].column = first;
        row->cells[warp].span = count - first < lanes ? count - first : lanes;
    }
    return row;
}

cell_row *add_warp_totals(trace *run, cell_row *from, int lanes, bool from_last_lane) {
    cell_row *totals = add_warp_row(run, "totals", from->count, lanes);
    for (int warp = 0; warp < totals->count; warp++) {
        int lane = from_last_lane ? totals->cells[warp].span - 1 : 0;
        copy_cell(run, AT(totals, warp), AT(from, warp * lanes + lane));
    }
    return totals;
}

cell_row *add_lanes(trace *run, const exercise *asked, int lanes) {
    begin_frame(
        run, 0,
        "Each lane loads an element into a register. Warps are drawn with %d lanes; a GPU has 32.",
        lanes);
    cell_row *warps = add_warp_row(run, "", asked->count, lanes);
    for (int warp = 0; warp < warps->count; warp++) {
        warps->cells[warp].state = CELL_KEPT;
        SET_WORDS(AT(warps, warp), "warp %d", warp);
    }
    run->grouped_columns = lanes;
    return add_input_row(run, "in", asked->values, asked->count);
}

static cell_row *scan_by_shuffles(trace *run, cell_row *from, int lanes, const char *where) {
    for (int distance = 1; distance < lanes && distance < from->count; distance *= 2) {
        begin_frame(run, 1, "%s, every lane takes in the register %d lane%s back, by a shuffle.",
                    where, distance, distance > 1 ? "s" : "");
        char name[sizeof from->name];
        snprintf(name, sizeof name, "back %d", distance);
        cell_row *to = continue_below(run, from, name);
        for (int i = 0; i < from->count; i++)
            if (i % lanes >= distance)
                combine_cells(run, AT(to, i), AT(from, i - distance), AT(from, i));
        from = to;
    }
    return from;
}

static cell_row *make_exclusive(trace *run, cell_row *within, int lanes) {
    begin_frame(run, 0, "For an exclusive scan, one more shuffle moves each warp along by a lane.");
    cell_row *moved = continue_below(run, within, "moved");
    for (int i = 0; i < within->count; i++)
        if (i % lanes)
            copy_cell(run, AT(moved, i), AT(within, i - 1));
        else
            write_identity(AT(moved, i));
    return moved;
}

bool play_warp_scan(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self;
    int lanes;
    if (!read_lanes(asked, &lanes, why))
        return false;
    cell_row *within = scan_by_shuffles(run, add_lanes(run, asked, lanes), lanes, "In each warp");
    cell_row *out = asked->exclusive ? make_exclusive(run, within, lanes) : within;
    if (asked->count > lanes) {
        begin_frame(run, 0,
                    "The last lane of each warp puts the warp's total in shared memory. The block "
                    "then waits at its only barrier.");
        cell_row *totals = add_warp_totals(run, within, lanes, true), *own = out;
        totals = scan_by_shuffles(run, totals, lanes, "Among the totals");
        begin_frame(run, 1, "Every lane takes in the total of the warps before its own.");
        out = continue_below(run, own, "out");
        for (int i = lanes; i < out->count; i++)
            combine_cells(run, AT(out, i), AT(totals, i / lanes - 1), AT(own, i));
    }
    conclude_with(run, out);
    return true;
}
