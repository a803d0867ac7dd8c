/* Flag, scan and scatter: compaction, and run-length encoding, which compacts the runs' starts. */
#include <inttypes.h>

#include "lessons/lesson.h"

/* With `starts`, flags the elements that differ from the one before; else the non-zero ones. */
static cell_row *flag(trace *run, cell_row *in, bool starts) {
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

static cell_row *add_plain_input(trace *run, const exercise *asked) {
    cell_row *in = add_input_row(run, "in", asked->values, asked->count);
    for (int i = 0; i < in->count; i++)
        in->cells[i].has_range = false;
    return in;
}

/* Stores each flagged element at its rank less `bias`. With no `in`, stores its index. */
static cell_row *scatter(trace *run, const char *name, cell_row *in, const cell_row *flags,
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

bool play_compact(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)why;
    begin_frame(run, 0, "%s", COMPACTION);
    cell_row *in = add_plain_input(run, asked);
    begin_frame(run, 1, "Flag the elements to keep. A scan of the flags will give each its rank.");
    cell_row *flags = flag(run, in, false), *ranks = self->scan(run, asked, flags);
    begin_frame(run, 1, "Scatter: the flagged element of rank r goes to place r - 1.");
    conclude_with(run, scatter(run, "out", in, flags, ranks, 1));
    return true;
}

bool play_serial_compact(trace *run, const exercise *asked, const lesson *self, failure *why) {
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

bool play_rle_encode(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)why;
    begin_frame(run, 0, "The input. Each run of equal bytes is to become a value and a length.");
    cell_row *in = add_plain_input(run, asked);
    begin_frame(run, 1,
                "Flag the bytes that start a run. A scan of the flags will number the runs.");
    cell_row *flags = flag(run, in, true), *ranks = self->scan(run, asked, flags);
    begin_frame(run, 1,
                "Scatter: the byte that starts run r puts its value and its index at place "
                "r - 1.");
    cell_row *values = scatter(run, "values", in, flags, ranks, 1);
    cell_row *starts = scatter(run, "starts", NULL, flags, ranks, 1);
    begin_frame(run, 1, "Subtract: a run lasts until the next start, or until the end at %d.",
                in->count);
    cell_row *lengths = add_row(run, "lengths", starts->count);
    for (int i = 0; i < starts->count; i++) {
        cell_at to = AT(lengths, i);
        int64_t end = i + 1 < starts->count ? follow(run, AT(starts, i + 1), to) : in->count;
        write_cell(to, end - follow(run, AT(starts, i), to));
        count_operation(run, "subtraction");
        text_addf(&run->result, "%s%" PRId64 ",%" PRId64, i ? " " : "", values->cells[i].value,
                  cell_of(to)->value);
    }
    return true;
}
