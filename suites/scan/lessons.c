/* cpu/scalar, and the GPU's scans by doubling and by a tree. */
#include "suites/scan/lessons.h"

cell_row *trace_serial_scan(trace *run, const exercise *asked, cell_row *in) {
    cell_row *total = add_row(run, "total", 1), *out = add_row(run, "out", in->count);
    write_identity(AT(total, 0));
    for (int i = 0; i < in->count; i++) {
        begin_frame(run, 1, "The running total takes in element %d.", i);
        cell_row *before = total;
        total = continue_in_place(run, total);
        total->cells[0].column = i;
        out = continue_in_place(run, out);
        combine_cells(run, AT(total, 0), AT(before, 0), AT(in, i));
        copy_cell(run, AT(out, i), AT(asked->exclusive ? before : total, 0));
    }
    return out;
}

static cell_row *next_level(trace *run, const cell_row *from, const char *kind, int distance) {
    char name[sizeof from->name];
    snprintf(name, sizeof name, "%s %d", kind, distance);
    return continue_below(run, from, name);
}

cell_row *trace_naive_scan(trace *run, const exercise *asked, cell_row *in) {
    cell_row *from = in;
    if (asked->exclusive) {
        begin_frame(run, 0,
                    "An exclusive scan is the inclusive scan of the input, moved one "
                    "place to the right.");
        from = continue_below(run, in, "moved");
        write_identity(AT(from, 0));
        for (int i = 1; i < in->count; i++)
            copy_cell(run, AT(from, i), AT(in, i - 1));
    }
    for (int distance = 1; distance < in->count; distance *= 2) {
        begin_frame(run, 1, "Every element takes in the one %d place%s back.", distance,
                    distance > 1 ? "s" : "");
        cell_row *to = next_level(run, from, "back", distance);
        for (int i = distance; i < in->count; i++)
            combine_cells(run, AT(to, i), AT(from, i - distance), AT(from, i));
        from = to;
    }
    return from;
}

/* ---- Blelloch's tree, in global memory or in banks of shared memory. ---- */

typedef struct tree_memory {
    int banks; /* 0 for global memory. A warp has as many lanes. */
    bool padded;
    int extra_passes;
} tree_memory;

static int bank_of(const tree_memory *memory, int index) {
    int banks = memory->banks;
    return (memory->padded ? index + index / banks + index / (banks * banks) : index) % banks;
}

/* Thread t touches cell first + t * stride, `accesses` times. Lanes of a warp that meet in a bank
 * take turns. Returns the most turns that any warp needs. */
static int queue_at_banks(tree_memory *memory, cell_row *row, int first, int stride, int accesses) {
    int worst = 1, warp_stride = stride * memory->banks;
    for (int warp = first; warp < row->count; warp += warp_stride) {
        int lanes_in[MOST_VALUES] = {0}, turns = 1;
        int end = warp + warp_stride < row->count ? warp + warp_stride : row->count;
        for (int i = warp; i < end; i += stride) {
            int lanes = ++lanes_in[bank_of(memory, i)];
            turns = lanes > turns ? lanes : turns;
        }
        for (int i = warp; i < end; i += stride)
            if (lanes_in[bank_of(memory, i)] > 1 && row->cells[i].state == CELL_WRITTEN)
                row->cells[i].state = CELL_STALLED;
        memory->extra_passes += accesses * (turns - 1);
        worst = turns > worst ? turns : worst;
    }
    return worst;
}

static void note_conflicts(trace *run, tree_memory *memory, cell_row *row, int span, bool down) {
    /* Going up, a left child is only loaded; everything else is loaded and stored. */
    int left = queue_at_banks(memory, row, span - 1, 2 * span, down ? 2 : 1);
    int right = queue_at_banks(memory, row, 2 * span - 1, 2 * span, 2);
    if (left > 1 || right > 1)
        text_addf(caption(run), " Lanes meet in a bank: a %d-way conflict.",
                  left > right ? left : right);
    else
        text_add(caption(run), " No bank conflict.");
}

/* A node lives at the last index of its span, which the end of the array may cut short. */
static cell_row *sweep(trace *run, tree_memory *memory, cell_row *from, int span, bool down) {
    begin_frame(run, 1,
                down ? "Down-sweep over spans of %d: the left child gets its parent's prefix, and "
                       "the right child that and the left total."
                     : "Up-sweep over spans of %d: each right child takes in its left neighbour.",
                span);
    cell_row *to = next_level(run, from, down ? "down" : "up", span);
    int last = from->count - 1;
    for (int left = span - 1; left < last; left += 2 * span) {
        int right = left + span < last ? left + span : last;
        if (down) {
            copy_cell(run, AT(to, left), AT(from, right));
            combine_cells(run, AT(to, right), AT(from, right), AT(from, left));
        } else {
            combine_cells(run, AT(to, right), AT(from, left), AT(from, right));
        }
    }
    if (memory->banks)
        note_conflicts(run, memory, to, span, down);
    return to;
}

static cell_row *scan_as_tree(trace *run, const exercise *asked, tree_memory *memory, cell_row *in,
                              cell_row *tree) {
    int span = 1;
    for (; span < tree->count; span *= 2)
        tree = sweep(run, memory, tree, span, false);
    begin_frame(run, 0,
                "The root holds the total. Nothing comes before the root, so it is cleared.");
    tree = continue_below(run, tree, "clear");
    write_identity(AT(tree, tree->count - 1));
    for (span /= 2; span > 0; span /= 2)
        tree = sweep(run, memory, tree, span, true);
    if (asked->exclusive && tree->count == in->count)
        return tree;

    begin_frame(run, !asked->exclusive, "%s",
                asked->exclusive ? "The padding is left behind."
                                 : "That is the exclusive scan. Each element takes in its own "
                                   "input to make it inclusive.");
    cell_row *out = add_row(run, "scanned", in->count);
    for (int i = 0; i < in->count; i++)
        if (asked->exclusive)
            copy_cell(run, AT(out, i), AT(tree, i));
        else
            combine_cells(run, AT(out, i), AT(tree, i), AT(in, i));
    return out;
}

cell_row *trace_tree_scan(trace *run, const exercise *asked, cell_row *in) {
    return scan_as_tree(run, asked, &(tree_memory){0}, in, in);
}

static cell_row *scan_in_banks(trace *run, const exercise *asked, cell_row *in, bool padded) {
    tree_memory memory = {asked->banks, padded};
    int size = 2;
    while (size < in->count)
        size *= 2;
    begin_frame(run, 0,
                "One block loads a tile into shared memory, drawn with %d banks and warps of %d "
                "lanes (a GPU has 32). %s",
                memory.banks, memory.banks,
                padded ? "A gap after each row of banks moves the next row along by one."
                       : "Neighbouring elements lie in neighbouring banks.");
    cell_row *tile = add_row(run, "tile", size);
    for (int i = 0; i < size; i++) {
        if (i < in->count)
            copy_cell(run, AT(tile, i), AT(in, i));
        else
            write_identity(AT(tile, i));
        SET_TAG(AT(tile, i), "b%d", bank_of(&memory, i));
    }
    cell_row *out = scan_as_tree(run, asked, &memory, in, tile);
    text_addf(&run->remark, "Bank conflicts cost %d extra pass%s through shared memory.",
              memory.extra_passes, memory.extra_passes == 1 ? "" : "es");
    return out;
}

cell_row *trace_shared_scan(trace *run, const exercise *asked, cell_row *in) {
    return scan_in_banks(run, asked, in, false);
}

cell_row *trace_padded_scan(trace *run, const exercise *asked, cell_row *in) {
    return scan_in_banks(run, asked, in, true);
}

static bool play_scan(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)why;
    begin_frame(run, 0, "The input. Each output is to combine everything before it%s.",
                asked->exclusive ? "" : ", and itself");
    conclude_with(run,
                  self->scan(run, asked, add_input_row(run, "in", asked->values, asked->count)));
    return true;
}

bool choose_operator(trace *run, exercise *asked, failure *why) {
    const char *op = option_text(asked, "op");
    if (op && !same(op, "sum") && !same(op, "max"))
        return fail(why, "explain's --op is sum or max, not '%s'; --ranges shows the order", op);
    run->takes_maximum = op && same(op, "max");
    asked->least = run->takes_maximum ? 0 : asked->least;
    asked->exclusive = is_yes(option_text(asked, "exclusive"));
    snprintf(asked->manner, sizeof asked->manner, "%s%s", run->takes_maximum ? ", maximum" : "",
             asked->exclusive ? ", exclusive" : "");
    return true;
}

#define OPTIONS "exclusive,op,ranges"

static const course scans = {
    "scan",
    "3,1,7,0,4,1,6,3",
    INT32_MIN,
    UINT32_MAX,
    {{"gpu/naive", OPTIONS, play_scan, trace_naive_scan},
     {"gpu/work-efficient", OPTIONS, play_scan, trace_tree_scan},
     {"gpu/shared", OPTIONS ",banks", play_scan, trace_shared_scan},
     {"gpu/shared-padded", OPTIONS ",banks", play_scan, trace_padded_scan},
     {"gpu/warp-shuffle", OPTIONS ",lanes", play_warp_scan},
     {"gpu/look-back", OPTIONS ",tile", play_look_back},
     {"cpu/scalar", OPTIONS, play_scan, trace_serial_scan}},
    {{"exclusive", NULL, "scan: leave each element out of its own prefix"},
     {"op", "NAME", "scan and reduce: sum (the default) or max"},
     {"lanes", "N", "gpu/warp-shuffle: the lanes of a warp (default 4, or 8 past 16 values)"},
     {"tile", "N", "the elements in a tile"}},
    choose_operator,
};
REGISTER_COURSE(scans)
