/* Flag, scan and scatter: compaction, step by step. */
#include "suites/compact/lessons.h"

cell_row *flag(trace *run, cell_row *in, bool starts) {
    int64_t raised[MOST_VALUES];
    for (int i = 0; i < in->count; i++) {
        int64_t value = in->cells[i].value;
        raised[i] = starts ? i == 0 || value != in->cells[i - 1].value : value != 0;
    }
    cell_row *flags = add_input_row(run, "flags", raised, in->count);
    for (int i = 0; i < in->count; i++) {
        if (starts && i > 0)
            follow(run, AT(in, i - 1), AT(flags, i));
        follow(run, AT(in, i), AT(flags, i));
        flags->cells[i].state = CELL_WRITTEN;
        count_operation(run, "test");
    }
    return flags;
}

cell_row *add_plain_input(trace *run, const exercise *asked) {
    cell_row *in = add_input_row(run, "in", asked->values, asked->count);
    for (int i = 0; i < in->count; i++)
        in->cells[i].has_range = false;
    return in;
}

cell_row *scatter(trace *run, const char *name, cell_row *in, const cell_row *flags,
                  cell_row *ranks, int bias) {
    cell_row *out = add_row(run, name, flags->count);
    out->count = 0;
    for (int i = 0; i < flags->count; i++) {
        if (!flags->cells[i].value)
            continue;
        cell_at to = AT(out, (int)ranks->cells[i].value - bias);
        follow(run, AT(ranks, i), to);
        write_cell(to, in ? read_cell(run, AT(in, i)) : i);
        count_operation(run, "store");
        out->count++;
    }
    return out;
}

static const char COMPACTION[] =
    "The input. The elements that are not zero are to be kept, in order.";

static bool play_compact(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)why;
    begin_frame(run, 0, "%s", COMPACTION);
    cell_row *in = add_plain_input(run, asked);
    begin_frame(run, 1, "Flag the elements to keep. A scan of the flags will give each its rank.");
    cell_row *flags = flag(run, in, false), *ranks = self->scan(run, asked, flags);
    begin_frame(run, 1, "Scatter: the flagged element of rank r goes to place r - 1.");
    conclude_with(run, scatter(run, "out", in, flags, ranks, 1));
    return true;
}

static bool play_serial_compact(trace *run, const exercise *asked, const lesson *self,
                                failure *why) {
    (void)self, (void)why;
    int n = asked->count;
    begin_frame(run, 0, "%s", COMPACTION);
    cell_row *in = add_plain_input(run, asked);
    begin_frame(run, n, "One loop flags the elements to keep.");
    cell_row *flags = flag(run, in, false);
    begin_frame(run, n, "A second loop scans the flags: how many are kept before each element.");
    cell_row *places = add_row(run, "places", n);
    write_identity(AT(places, 0));
    for (int i = 1; i < n; i++)
        combine_cells(run, AT(places, i), AT(places, i - 1), AT(flags, i - 1));
    begin_frame(run, n, "A third loop scatters each flagged element to its place.");
    conclude_with(run, scatter(run, "out", in, flags, places, 0));
    return true;
}

static const course compactions = {
    "compact",
    "3,0,7,0,0,1,6,0",
    INT32_MIN,
    UINT32_MAX,
    {{"gpu/naive", "ranges", play_compact, trace_naive_scan},
     {"gpu/work-efficient", "ranges", play_compact, trace_tree_scan},
     {"gpu/shared", "ranges,banks", play_compact, trace_shared_scan},
     {"cpu/scan-scatter", "ranges", play_serial_compact}},
};
REGISTER_COURSE(compactions)
