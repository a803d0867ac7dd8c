/* Run-length decoding: scan the lengths, then share out the work by run or by byte. */
#include <inttypes.h>

#include "suites/scan/lessons.h"

enum { USUAL_TILE = 4 };

typedef struct runs {
    cell_row *values, *lengths, *ends;
    int total;
} runs;

/* The runs are --values with --lengths, or else the runs of --values. */
static bool read_runs(const exercise *asked, int64_t *values, int64_t *lengths, int *count,
                      failure *why) {
    const char *typed = option_text(asked, "lengths");
    *count = 0;
    if (!typed) {
        for (int i = 0; i < asked->count; i++) {
            if (i == 0 || asked->values[i] != asked->values[i - 1])
                values[(*count)++] = asked->values[i];
            lengths[*count - 1]++;
        }
        return true;
    }
    if (!read_numbers("lengths", typed, 0, MOST_VALUES, lengths, count, why))
        return false;
    int64_t total = 0;
    for (int i = 0; i < *count; i++) {
        values[i] = asked->values[i];
        total += lengths[i];
    }
    if (*count != asked->count)
        return fail(why, "there are %d --values and %d --lengths", asked->count, *count);
    return total <= MOST_VALUES ||
           fail(why, "--lengths add up to %" PRId64 ", and the most is %d", total, MOST_VALUES);
}

static bool find_ends(trace *run, const exercise *asked, const lesson *self, runs *found,
                      failure *why) {
    int64_t values[MOST_VALUES] = {0}, lengths[MOST_VALUES] = {0};
    int count;
    if (!read_runs(asked, values, lengths, &count, why))
        return false;
    begin_frame(run, 0, "The runs. A scan of their lengths will say where each one ends.");
    found->values = add_input_row(run, "values", values, count);
    for (int i = 0; i < count; i++) {
        found->values->cells[i].has_range = false;
        SET_TAG(AT(found->values, i), "run %d", i);
    }
    found->lengths = add_input_row(run, "lengths", lengths, count);
    found->ends = self->scan(run, asked, found->lengths);
    snprintf(found->ends->name, sizeof found->ends->name, "ends");
    found->total = (int)found->ends->cells[count - 1].value;
    return true;
}

static bool play_decode_by_run(trace *run, const exercise *asked, const lesson *self,
                               failure *why) {
    runs given;
    if (!find_ends(run, asked, self, &given, why))
        return false;
    cell_row *out = NULL;
    for (int turn = 0, written = 0; written < given.total; turn++) {
        begin_frame(run, 1, "Each run has a thread, which writes byte %d of its run.", turn + 1);
        out = out ? continue_in_place(run, out) : add_row(run, "out", given.total);
        int idle = 0;
        for (int i = 0; i < given.ends->count; i++) {
            int64_t length = given.lengths->cells[i].value;
            idle += turn >= length;
            if (turn >= length)
                continue;
            cell_at to = AT(out, (int)(given.ends->cells[i].value - length) + turn);
            follow(run, AT(given.ends, i), to);
            write_cell(to, read_cell(run, AT(given.values, i)));
            count_operation(run, "store");
            written++;
        }
        if (idle)
            text_addf(caption(run), " Idle threads: %d of %d.", idle, given.ends->count);
    }
    if (out)
        conclude_with(run, out);
    return true;
}

/* Searcher i looks for the run that holds byte `position`, among the runs low to high. */
typedef struct searcher {
    int position, low, high;
} searcher;

static void show_candidates(cell_at at, const searcher *one) {
    write_cell(at, one->low);
    if (one->low < one->high)
        SET_WORDS(at, "%d-%d", one->low, one->high);
}

/* Halves every search in step, in one row. */
static cell_row *search(trace *run, const runs *given, searcher *all, int count, const char *name) {
    cell_row *row = add_row(run, name, count);
    for (int i = 0; i < count; i++) {
        row->cells[i].column = all[i].position;
        show_candidates(AT(row, i), &all[i]);
        SET_TAG(AT(row, i), "at %d", all[i].position);
    }
    for (;;) {
        int searching = 0;
        for (int i = 0; i < count; i++)
            searching += all[i].low < all[i].high;
        if (!searching)
            return row;
        begin_frame(run, 1,
                    "Each search compares its position with the end of the middle run, and "
                    "keeps half of its candidates.");
        row = continue_in_place(run, row);
        for (searcher *one = all; one < all + count; one++) {
            if (one->low == one->high)
                continue;
            cell_at at = AT(row, (int)(one - all));
            int middle = (one->low + one->high) / 2;
            if (follow(run, AT(given->ends, middle), at) <= one->position)
                one->low = middle + 1;
            else
                one->high = middle;
            count_operation(run, "comparison");
            show_candidates(at, one);
        }
    }
}

static void write_found(trace *run, const runs *given, cell_row *found) {
    begin_frame(run, 1, "Each thread writes the value of the run that it found.");
    cell_row *out = add_row(run, "out", found->count);
    for (int i = 0; i < found->count; i++) {
        int index = (int)follow(run, AT(found, i), AT(out, i));
        write_cell(AT(out, i), read_cell(run, AT(given->values, index)));
        count_operation(run, "store");
    }
    conclude_with(run, out);
}

static bool play_decode_by_search(trace *run, const exercise *asked, const lesson *self,
                                  failure *why) {
    runs given;
    searcher bytes[MOST_VALUES];
    if (!find_ends(run, asked, self, &given, why))
        return false;
    begin_frame(run, 0,
                "Each byte of output has a thread, which searches for the first run that "
                "ends after it. At first any run may be that one.");
    for (int i = 0; i < given.total; i++)
        bytes[i] = (searcher){i, 0, given.ends->count - 1};
    write_found(run, &given, search(run, &given, bytes, given.total, "run"));
    return true;
}

static bool play_decode_in_tiles(trace *run, const exercise *asked, const lesson *self,
                                 failure *why) {
    runs given;
    searcher tiles[MOST_VALUES], bytes[MOST_VALUES];
    int size = USUAL_TILE, count = 0;
    if (!read_setting(asked, "tile", 1, MOST_VALUES, &size, why) ||
        !find_ends(run, asked, self, &given, why))
        return false;
    begin_frame(run, 0,
                "Each tile of %d bytes has a block, which searches global memory just once: for "
                "the run that holds its first byte.",
                size);
    for (int first = 0; first < given.total; first += size)
        tiles[count++] = (searcher){first, 0, given.ends->count - 1};
    search(run, &given, tiles, count, "first run");

    begin_frame(run, 0,
                "Each block stages the runs from there to its tile's end in shared memory. "
                "Its bytes search only those.");
    for (int i = 0; i < given.total; i++) {
        const searcher *tile = &tiles[i / size];
        int last = tile->low;
        while (last + 1 < given.ends->count && given.ends->cells[last].value < given.total &&
               given.ends->cells[last].value < tile->position + size)
            last++;
        bytes[i] = (searcher){i, tile->low, last};
    }
    write_found(run, &given, search(run, &given, bytes, given.total, "run"));
    return true;
}

static const course decodings = {
    "rle-decode",
    "5,5,5,5,2,9,9,9",
    0,
    UINT8_MAX,
    {{"gpu/naive", "ranges,lengths", play_decode_by_run, trace_tree_scan},
     {"gpu/work-efficient", "ranges,lengths", play_decode_by_search, trace_tree_scan},
     {"gpu/shared", "ranges,lengths,banks,tile", play_decode_in_tiles, trace_shared_scan}},
    {{"lengths", "LIST", "rle-decode: a length for each value (default: encode --values)"}},
};
REGISTER_COURSE(decodings)
