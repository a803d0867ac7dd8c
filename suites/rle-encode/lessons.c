/* Run-length encoding compacts the runs' starts. */
#include <inttypes.h>

#include "suites/compact/lessons.h"

static bool play_rle_encode(trace *run, const exercise *asked, const lesson *self, failure *why) {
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

static const course encodings = {
    "rle-encode",
    "5,5,5,5,2,9,9,9",
    0,
    UINT8_MAX,
    {{"gpu/naive", "ranges", play_rle_encode, trace_naive_scan},
     {"gpu/work-efficient", "ranges", play_rle_encode, trace_tree_scan},
     {"gpu/shared", "ranges,banks", play_rle_encode, trace_shared_scan}},
};
REGISTER_COURSE(encodings)
