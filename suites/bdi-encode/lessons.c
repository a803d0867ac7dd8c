/* One cache line through the encodings, smallest first, as a CPU core or one GPU thread does it. */
#include "core/bdi_line.h"

#include <inttypes.h>

#include "lessons/lesson.h"

/* A column is the narrowest word. */
enum { COLUMN_BYTES = 2 };

typedef struct attempt {
    uint32_t words[FRAME_MAX_LINE_WORDS];
    int bytes;
    cell_row *split, *deltas; /* of the latest encoding tried */
} attempt;

static bool read_line(const exercise *asked, attempt *line, int *width, failure *why) {
    const char *typed = option_text(asked, "line");
    if (typed && !same(typed, "32") && !same(typed, "64"))
        return fail(why, "--line is 32 or 64, not '%s'", typed);
    line->bytes = typed && same(typed, "32") ? 32 : 64;
    for (*width = 8; *width * asked->count > line->bytes;)
        *width /= 2;
    if (*width < COLUMN_BYTES)
        return fail(why, "a line of 32 bytes takes at most 16 --values");
    for (int i = 0; i < asked->count; i++) {
        int64_t value = asked->values[i], above = *width == 8 ? 0 : value >> (8 * *width - 1);
        if (above < -1 || above > 1)
            return fail(why, "%d --values make words of %d bytes, and %" PRId64 " does not fit one",
                        asked->count, *width, value);
        frame_put(line->words, i, *width, (uint64_t)value);
    }
    return true;
}

/* Empty cells for the line's words of this width, in place of an earlier row if there is one. */
static cell_row *lay_out(trace *run, const cell_row *old, const char *name, int bytes, int width) {
    cell_row *row = old ? continue_in_place(run, old) : add_row(run, name, 0);
    int span = width / COLUMN_BYTES;
    row->count = bytes / width;
    for (int i = 0; i < row->count; i++)
        row->cells[i] = (cell){.column = i * span, .span = span, .state = CELL_EMPTY};
    return row;
}

static cell_row *show_words(trace *run, const attempt *line, const cell_row *old, const char *name,
                            int width) {
    cell_row *row = lay_out(run, old, name, line->bytes, width);
    for (int i = 0; i < row->count; i++) {
        row->cells[i].state = CELL_KEPT;
        SET_WORDS(AT(row, i), "%" PRIx64, frame_get(line->words, i, width));
    }
    return row;
}

static void split_into(trace *run, attempt *line, int width) {
    line->split = show_words(run, line, line->split, "words", width);
    line->deltas = lay_out(run, line->deltas, "deltas", line->bytes, width);
}

static bool settle_on(trace *run, const attempt *line, const char *name, int bytes) {
    text_addf(caption(run), " The line is %s: %d byte%s in place of %d.", name, bytes,
              bytes == 1 ? "" : "s", line->bytes);
    text_addf(&run->result, "%s,%d", name, bytes);
    return true;
}

static bool try_repeats(trace *run, attempt *line) {
    begin_frame(run, 1, "Are all the 8-byte words the same?");
    split_into(run, line, 8);
    uint64_t first = frame_get(line->words, 0, 8);
    bool repeats = true;
    for (int i = 0; i < line->split->count; i++) {
        bool equal = frame_get(line->words, i, 8) == first;
        follow(run, AT(line->split, i), AT(line->deltas, i));
        SET_WORDS(AT(line->deltas, i), "%s", equal ? "same" : "other");
        line->deltas->cells[i].state = equal ? CELL_WRITTEN : CELL_STALLED;
        count_operation(run, "test");
        repeats &= equal;
    }
    if (repeats)
        return settle_on(run, line, first ? "repeat8" : "zeros", first ? 8 : 1);
    text_add(caption(run), " No, so it is neither zeros nor repeat8.");
    return false;
}

static bool try_deltas(trace *run, attempt *line, int width, int delta) {
    char name[8];
    snprintf(name, sizeof name, "b%dd%d", width, delta);
    uint64_t base = bdi_base(line->words, line->bytes / 4, width, delta);
    begin_frame(
        run, 1,
        "%s: is each %d-byte word a signed %d-byte delta from zero, or from the base %" PRIx64
        ", the first word that is not?",
        name, width, delta, base);
    split_into(run, line, width);
    bool fits = true;
    for (int i = 0; i < line->split->count; i++) {
        cell_at to = AT(line->deltas, i);
        uint64_t word = frame_get(line->words, i, width);
        bool from_zero = bdi_is_small(word, width, delta);
        uint32_t difference = (uint32_t)(from_zero ? word : word - base);
        follow(run, AT(line->split, i), to);
        count_operation(run, "test");
        if (from_zero || bdi_is_small(word - base, width, delta)) {
            write_cell(to, (int64_t)bdi_get_signed(&difference, 0, delta));
            SET_TAG(to, "%s", from_zero ? "zero" : "base");
        } else {
            cell_of(to)->state = CELL_STALLED;
            SET_WORDS(to, "far");
            fits = false;
        }
    }
    text_add(caption(run), fits ? " Yes." : " No.");
    return fits && settle_on(run, line, name, width + line->split->count * delta);
}

static bool play_bdi_line(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self;
    attempt line = {0};
    int width;
    if (!read_line(asked, &line, &width, why))
        return false;
    begin_frame(run, 0,
                "A line of %d bytes, as %d-byte words in hexadecimal. The encodings are tried from "
                "the smallest up; deltas are shown in decimal.",
                line.bytes, width);
    run->changes_shape = true;
    show_words(run, &line, NULL, "line", width);
#define OR_TRY(code, word_bytes, delta_bytes) || try_deltas(run, &line, word_bytes, delta_bytes)
    if (!(try_repeats(run, &line) BDI_DELTA_CODES(OR_TRY))) {
        text_add(caption(run), " Nothing fits.");
        settle_on(run, &line, "raw", line.bytes);
    }
    text_add(&run->remark,
             "That size leaves out the code, and the bit a word that picks the base.");
    return true;
}

static const course compressions = {
    "bdi-encode",
    "0x7f3a10,0x7f3a18,0,0x7f3c00,0x7f3a40,4,0x7f39f8,0x7f3a90",
    INT64_MIN,
    UINT64_MAX,
    {{"cpu/scalar", "line", play_bdi_line}, {"gpu/naive", "line", play_bdi_line}},
    {{"line", "N", "bdi-encode: 64 (the default) or 32 bytes, which --values share"}},
};
REGISTER_COURSE(compressions)
