/* gpu/look-back, on one schedule of the many that a GPU could choose: the last tile but one starts
 * late, so that another has to wait for it. */
#include <inttypes.h>
#include <string.h>

#include "suites/scan/lessons.h"

enum { USUAL_TILES = 4 };

typedef enum tile_state { NOTHING_KNOWN, TOTAL_KNOWN, PREFIX_KNOWN } tile_state;

typedef struct tiling {
    cell_row *in;
    int size, count;
    tile_state states[MOST_VALUES];
    cell_row before; /* what precedes each tile: its block's registers, which are not drawn */
} tiling;

static int end_of(const tiling *tiles, int tile) {
    int end = (tile + 1) * tiles->size;
    return end < tiles->in->count ? end : tiles->in->count;
}

static void post(tiling *tiles, cell_row *board, int tile, tile_state state) {
    static const char *const names[] = {"nothing", "total", "prefix"};
    tiles->states[tile] = state;
    SET_TAG(AT(board, tile), "%s", names[state]);
}

static void reduce_tile(trace *run, tiling *tiles, cell_row *board, int tile) {
    int first = tile * tiles->size;
    copy_cell(run, AT(board, tile), AT(tiles->in, first));
    for (int i = first + 1; i < end_of(tiles, tile); i++)
        combine_cells(run, AT(board, tile), AT(board, tile), AT(tiles->in, i));
    post(tiles, board, tile, tile ? TOTAL_KNOWN : PREFIX_KNOWN);
}

/* `seen` and `old` are the states and the posts as the step began. */
static void look_back(trace *run, tiling *tiles, const tile_state *seen, cell_row *old,
                      cell_row *board, int tile) {
    int stop = tile - 1;
    while (seen[stop] == TOTAL_KNOWN)
        stop--;
    if (seen[stop] == NOTHING_KNOWN) {
        follow(run, AT(old, stop), AT(board, tile));
        board->cells[tile].state = CELL_STALLED;
        text_addf(caption(run), " Tile %d waits for tile %d.", tile, stop);
        return;
    }
    cell_at own = AT(board, tile);
    copy_cell(run, own, AT(old, tile - 1));
    for (int earlier = tile - 2; earlier >= stop; earlier--)
        combine_cells(run, own, AT(old, earlier), own);
    tiles->before.cells[tile] = *cell_of(own);
    combine_cells(run, own, own, AT(old, tile));
    post(tiles, board, tile, PREFIX_KNOWN);
}

static cell_row *post_totals(trace *run, tiling *tiles) {
    int late = tiles->count > 2 ? tiles->count - 2 : -1;
    begin_frame(run, 1, "Each block posts its tile's total. The first tile's is already a prefix.");
    if (late >= 0)
        text_addf(caption(run), " Tile %d starts late.", late);
    cell_row *board = add_row(run, "states", tiles->count);
    for (int tile = 0; tile < tiles->count; tile++) {
        board->cells[tile].column = tile * tiles->size;
        board->cells[tile].span = end_of(tiles, tile) - tile * tiles->size;
        post(tiles, board, tile, NOTHING_KNOWN);
        if (tile != late)
            reduce_tile(run, tiles, board, tile);
    }
    return board;
}

static bool any_lacks_prefix(const tiling *tiles) {
    for (int tile = 0; tile < tiles->count; tile++)
        if (tiles->states[tile] != PREFIX_KNOWN)
            return true;
    return false;
}

static cell_row *advance(trace *run, tiling *tiles, cell_row *old) {
    begin_frame(run, 1,
                "Tiles look back over the totals as far as the nearest prefix, and post "
                "their own.");
    cell_row *board = continue_below(run, old, "states");
    tile_state seen[MOST_VALUES];
    memcpy(seen, tiles->states, sizeof seen);
    for (int tile = 1; tile < tiles->count; tile++)
        if (seen[tile] == NOTHING_KNOWN) {
            reduce_tile(run, tiles, board, tile);
            text_addf(caption(run), " Tile %d posts its total.", tile);
        } else if (seen[tile] == TOTAL_KNOWN) {
            look_back(run, tiles, seen, old, board, tile);
        }
    return board;
}

static cell_row *scan_tiles(trace *run, const exercise *asked, const tiling *tiles) {
    begin_frame(run, 1,
                "Each block scans its tile, from what it found to come before. The input "
                "was read from memory only once.");
    cell_row *out = add_row(run, "out", tiles->in->count);
    for (int tile = 0; tile < tiles->count; tile++) {
        int first = tile * tiles->size;
        const cell *before = &tiles->before.cells[tile];
        write_identity(AT(out, first));
        out->cells[first].value = before->value;
        out->cells[first].end = before->end;
        if (!asked->exclusive)
            combine_cells(run, AT(out, first), AT(out, first), AT(tiles->in, first));
        for (int i = first + 1; i < end_of(tiles, tile); i++)
            combine_cells(run, AT(out, i), AT(out, i - 1), AT(tiles->in, i - asked->exclusive));
        SET_TAG(AT(out, first), "from %" PRId64, before->value);
    }
    return out;
}

bool play_look_back(trace *run, const exercise *asked, const lesson *self, failure *why) {
    (void)self;
    tiling tiles = {.size = (asked->count + USUAL_TILES - 1) / USUAL_TILES};
    if (!read_setting(asked, "tile", 1, MOST_VALUES, &tiles.size, why))
        return false;
    run->grouped_columns = tiles.size;
    tiles.count = (asked->count + tiles.size - 1) / tiles.size;
    begin_frame(run, 0,
                "The input, in tiles of %d with a block each. A tile's state is nothing, its own "
                "total, or the prefix through its end.",
                tiles.size);
    tiles.in = add_input_row(run, "in", asked->values, asked->count);
    for (int i = 0; i < asked->count; i++)
        SET_TAG(AT(tiles.in, i), "tile %d", i / tiles.size);
    cell_row *board = post_totals(run, &tiles);
    while (any_lacks_prefix(&tiles))
        board = advance(run, &tiles, board);
    conclude_with(run, scan_tiles(run, asked, &tiles));
    return true;
}
