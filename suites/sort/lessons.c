/* Radix sorts, lowest digit first: by one bit with a scan, and by wider digits with a histogram. */
#include "suites/compact/lessons.h"

enum { WIDEST_DIGIT = 4, MOST_PARTS = 4 };

/* The rows that every pass fills again. */
typedef struct board {
    cell_row *keys, *counts, *places, *goals, *out;
    int key_bits, digit_bits, parts;
} board;

static int digit_at(const board *on, int index, int shift) {
    return (int)(on->keys->cells[index].value >> shift) % (1 << on->digit_bits);
}

/* In binary, with this pass's digit in brackets. */
static void show_digits(const board *on, int shift) {
    for (cell *one = on->keys->cells; one < on->keys->cells + on->keys->count; one++) {
        char *next = one->tag;
        for (int bit = on->key_bits - 1; bit >= 0; bit--) {
            if (bit == shift + on->digit_bits - 1)
                *next++ = '(';
            *next++ = (char)('0' + (one->value >> bit & 1));
            if (bit == shift)
                *next++ = ')';
        }
        *next = '\0';
    }
}

static cell_row *cleared(trace *run, const cell_row *row) {
    cell_row *fresh = continue_in_place(run, row);
    for (int i = 0; i < fresh->count; i++)
        fresh->cells[i].state = CELL_EMPTY;
    return fresh;
}

static void begin_pass(trace *run, board *on, int shift) {
    begin_frame(run, 0,
                "The next pass takes the output of the last, and the next digit up. Keys with "
                "equal digits will keep this order.");
    on->keys = continue_in_place(run, on->keys);
    for (int i = 0; i < on->keys->count; i++)
        on->keys->cells[i].value = on->out->cells[i].value;
    show_digits(on, shift);
    on->counts = cleared(run, on->counts);
    on->places = cleared(run, on->places);
    on->goals = cleared(run, on->goals);
    on->out = cleared(run, on->out);
}

/* An exclusive scan. Returns the total. */
static int scan_counts(trace *run, board *on) {
    int total = 0;
    on->places = continue_in_place(run, on->places);
    for (int i = 0; i < on->counts->count; i++) {
        write_cell(AT(on->places, i), total);
        total += (int)read_cell(run, AT(on->counts, i));
        count_operation(run, "addition");
    }
    return total;
}

static void begin_scatter(trace *run, board *on) {
    on->goals = continue_in_place(run, on->goals);
    on->out = continue_in_place(run, on->out);
}

/* `counter` is the entry of the scan that gave the key its place. */
static void move_key(trace *run, board *on, int index, int counter, int place) {
    cell_at goal = AT(on->goals, index), to = AT(on->out, place);
    follow(run, AT(on->places, counter), goal);
    write_cell(goal, place);
    follow(run, goal, to);
    write_cell(to, read_cell(run, AT(on->keys, index)));
    count_operation(run, "store");
}

static void split(trace *run, board *on, int bit) {
    int n = on->keys->count;
    begin_frame(run, 1, "Flag the keys whose bit %d is 1.", bit);
    on->counts = continue_in_place(run, on->counts);
    for (int i = 0; i < n; i++) {
        follow(run, AT(on->keys, i), AT(on->counts, i));
        write_cell(AT(on->counts, i), digit_at(on, i, bit));
        count_operation(run, "test");
    }
    begin_frame(run, 1, "Scan the flags: a key's rank r is the number of ones before it.");
    int zeros = n - scan_counts(run, on);
    begin_frame(run, 1,
                "Scatter: key i goes to place i - r if it has a 0. If it has a 1 it goes after all "
                "the zeros, to place %d + r.",
                zeros);
    begin_scatter(run, on);
    for (int i = 0; i < n; i++) {
        int rank = (int)on->places->cells[i].value;
        move_key(run, on, i, i, digit_at(on, i, bit) ? zeros + rank : i - rank);
    }
}

/* The table goes digit by digit and, within a digit, part by part, as the output does. */
static int counter_of(const board *on, int index, int shift) {
    return digit_at(on, index, shift) * on->parts + index * on->parts / on->keys->count;
}

static void digit_pass(trace *run, board *on, int shift) {
    int n = on->keys->count, longest_part = (n + on->parts - 1) / on->parts,
        taken[MOST_CELLS] = {0};
    begin_frame(run, longest_part, "Histogram: %s.",
                on->parts > 1 ? "each part p of the keys counts its own digits d"
                              : "count the keys that have each digit d");
    on->counts = continue_in_place(run, on->counts);
    for (int i = 0; i < on->counts->count; i++)
        write_cell(AT(on->counts, i), 0);
    for (int i = 0; i < n; i++) {
        cell_at to = AT(on->counts, counter_of(on, i, shift));
        follow(run, AT(on->keys, i), to);
        write_cell(to, cell_of(to)->value + 1);
        count_operation(run, "count");
    }
    begin_frame(run, 1, "Scan the counts: where the first key of each goes.");
    scan_counts(run, on);
    begin_frame(run, longest_part, "Scatter: in order, each key takes the next place of its %s.",
                on->parts > 1 ? "digit and part" : "digit");
    begin_scatter(run, on);
    for (int i = 0; i < n; i++) {
        int counter = counter_of(on, i, shift);
        move_key(run, on, i, counter, (int)on->places->cells[counter].value + taken[counter]++);
    }
}

static void lay_out(trace *run, const exercise *asked, board *on, bool splits) {
    on->keys = add_plain_input(run, asked);
    on->key_bits = on->digit_bits;
    for (int i = 0; i < asked->count; i++)
        while (asked->values[i] >> on->key_bits)
            on->key_bits += on->digit_bits;
    show_digits(on, 0);
    int counters = splits ? asked->count : on->parts << on->digit_bits;
    on->counts = add_row(run, splits ? "flags" : "counts", counters);
    on->places = add_row(run, splits ? "ranks" : "starts", counters);
    on->goals = add_row(run, "goes to", asked->count);
    on->out = add_row(run, "out", asked->count);
    for (int i = 0; !splits && i < counters; i++) {
        if (on->parts > 1)
            SET_TAG(AT(on->counts, i), "d%d p%d", (short)(i / on->parts), (short)(i % on->parts));
        else
            SET_TAG(AT(on->counts, i), "d%d", i);
    }
}

static bool play_sort(trace *run, const exercise *asked, const lesson *self, failure *why) {
    bool splits = same(self->rung, "gpu/naive");
    board on = {.digit_bits = splits ? 1 : 2,
                .parts = splits || same(self->rung, "cpu/scalar") ? 1 : 2};
    if (!read_setting(asked, "bits", 1, WIDEST_DIGIT, &on.digit_bits, why) ||
        !read_setting(asked, "parts", 1, MOST_PARTS, &on.parts, why))
        return false;
    begin_frame(run, 0, "The keys, over their bits. A pass sorts by the digit in brackets.");
    if (on.parts > 1)
        text_addf(caption(run), " They are cut into %d parts, which work side by side.", on.parts);
    lay_out(run, asked, &on, splits);
    for (int shift = 0; shift < on.key_bits; shift += on.digit_bits) {
        if (shift)
            begin_pass(run, &on, shift);
        (splits ? split : digit_pass)(run, &on, shift);
    }
    conclude_with(run, on.out);
    text_add(&run->remark, "A scan counts as one step here.");
    return true;
}

static const course sorts = {
    "sort",
    "13,6,3,8,6,15,1,10",
    0,
    UINT8_MAX,
    {{"gpu/naive", "", play_sort},
     {"gpu/work-efficient", "bits,parts", play_sort},
     {"cpu/scalar", "bits", play_sort},
     {"cpu/pthreads", "bits,parts", play_sort}},
    {{"bits", "N", "sort: 1 to 4 bits in a digit (default 2)"},
     {"parts", "N", "sort: 1 to 4 parts, each with counts of its own (default 2)"}},
};
REGISTER_COURSE(sorts)
