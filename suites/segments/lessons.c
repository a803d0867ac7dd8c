/* Load balance: which thread takes which element in each step, for both segmented problems. */
#include <string.h>

#include "suites/scan/lessons.h"

/* The card in the pictures: one block of two warps. */
enum { THREADS = 8, LANES = 4, MOST_STEPS = 2 * MOST_VALUES };

typedef struct board {
    trace *run;
    bool scans;
    int64_t offsets[MOST_VALUES];
    int segments;
    cell_row *in;
    cell_at total[MOST_VALUES]; /* where each element's running total is drawn */
} board;

static bool read_offsets(const exercise *asked, board *game, failure *why) {
    const char *typed = option_text(asked, "offsets");
    int n = asked->count, count = 6;
    const int64_t usual[] = {0, 1, 1, n > 3 ? n - 3 : 1, n > 2 ? n - 2 : 1, n};
    memcpy(game->offsets, usual, sizeof usual);
    if (typed && !read_numbers("offsets", typed, 0, MOST_VALUES, game->offsets, &count, why))
        return false;
    game->segments = count - 1;
    for (int s = 0; s < game->segments; s++)
        if (game->offsets[s + 1] < game->offsets[s])
            return fail(why, "--offsets fall, from %d to %d", (int)game->offsets[s],
                        (int)game->offsets[s + 1]);
    return (game->offsets[0] == 0 && game->offsets[game->segments] == n) ||
           fail(why, "--offsets must start at 0 and end at %d, the number of values", n);
}

static int start_of(const board *game, int segment) {
    return (int)game->offsets[segment];
}

static bool begin(board *game, const exercise *asked, failure *why) {
    if (!read_offsets(asked, game, why))
        return false;
    begin_frame(game->run, 0,
                "The input, and each element's segment. The card has %d threads, in warps of %d.",
                THREADS, LANES);
    game->in = add_input_row(game->run, "in", asked->values, asked->count);
    for (int s = 0; s < game->segments; s++) {
        for (int i = start_of(game, s); i < start_of(game, s + 1); i++)
            SET_TAG(AT(game->in, i), "s%d", s);
        if (start_of(game, s) == start_of(game, s + 1))
            text_addf(caption(game->run), " Segment s%d is empty.", s);
    }
    return true;
}

static cell_row *begin_step(board *game, int step) {
    char name[sizeof game->in->name];
    snprintf(name, sizeof name, "step %d", step);
    begin_frame(game->run, 1, "%s", "");
    return add_row(game->run, name, game->in->count);
}

static void take(board *game, cell_row *row, int i, bool is_first, int thread) {
    if (is_first)
        copy_cell(game->run, AT(row, i), AT(game->in, i));
    else
        combine_cells(game->run, AT(row, i), game->total[i - 1], AT(game->in, i));
    SET_TAG(AT(row, i), "t%d", thread);
    game->total[i] = AT(row, i);
}

static void end_step(board *game, int busy) {
    text_addf(caption(game->run), "%d of the %d threads %s work.", busy, THREADS,
              busy == 1 ? "has" : "have");
}

static bool conclude(board *game) {
    trace *run = game->run;
    begin_frame(run, 0,
                game->scans ? "The running totals are the results."
                            : "Each segment's last running total is its result.");
    cell_row *out = add_row(run, "out", game->scans ? game->in->count : game->segments);
    for (int i = 0; i < out->count; i++) {
        if (game->scans || start_of(game, i) < start_of(game, i + 1))
            copy_cell(run, AT(out, i), game->total[game->scans ? i : start_of(game, i + 1) - 1]);
        else
            write_identity(AT(out, i));
        if (!game->scans)
            SET_TAG(AT(out, i), "s%d", i);
    }
    conclude_with(run, out);
    return true;
}

/* Each team takes the next segment when it comes free, and a row of it in each step. */
static bool play_teams(board *game, int team_size) {
    struct {
        int segment, next, end;
    } teams[THREADS] = {0};
    int claimed = 0, done = 0;
    for (int step = 1; done < game->segments; step++) {
        cell_row *row = begin_step(game, step);
        int busy = 0;
        for (int t = 0; t < THREADS / team_size; t++) {
            if (teams[t].next == teams[t].end && claimed == game->segments)
                continue;
            if (teams[t].next == teams[t].end) {
                teams[t].segment = claimed++;
                teams[t].next = start_of(game, teams[t].segment);
                teams[t].end = start_of(game, claimed);
            }
            for (int lane = 0; lane < team_size && teams[t].next < teams[t].end; lane++, busy++) {
                int i = teams[t].next++;
                take(game, row, i, i == start_of(game, teams[t].segment), t * team_size + lane);
            }
            if (start_of(game, teams[t].segment) == teams[t].end)
                text_addf(caption(game->run), "The empty s%d takes a turn too. ", teams[t].segment);
            done += teams[t].next == teams[t].end;
        }
        end_step(game, busy);
    }
    return conclude(game);
}

typedef struct point {
    int element, segment;
} point;

static bool takes_an_element(const board *game, point at) {
    return at.element < start_of(game, at.segment + 1);
}

/* Draws the path, and returns its length. */
static int merge(board *game, point *path, int *share) {
    int length = game->in->count + game->segments;
    *share = (length + THREADS - 1) / THREADS;
    begin_frame(game->run, 0,
                "The elements and the segments' ends are merged into one path of %d steps. Each "
                "thread finds where its %d start, by a binary search of the offsets.",
                length, *share);
    cell_row *row = add_row(game->run, "path", length);
    point at = {0, 0};
    for (int k = 0; k < length; k++) {
        path[k] = at;
        write_cell(AT(row, k), 0);
        SET_TAG(AT(row, k), "t%d", k / *share);
        if (takes_an_element(game, at))
            copy_cell(game->run, AT(row, k), AT(game->in, at.element++));
        else
            SET_WORDS(AT(row, k), "end"), at.segment++;
    }
    return length;
}

static void add_carries(board *game, const point *path, int length, int share) {
    begin_frame(game->run, 1,
                "A thread that began inside a segment takes in what the threads before it left "
                "open, from a segmented scan of their totals.");
    cell_row *row = add_row(game->run, "carried", game->in->count);
    for (int k = 0; k < length; k += share) {
        int first = path[k].element, end = start_of(game, path[k].segment + 1);
        end = end < first + share ? end : first + share;
        if (first == start_of(game, path[k].segment) || first == end)
            continue;
        for (int i = game->scans ? first : end - 1; i < end; i++) {
            combine_cells(game->run, AT(row, i), game->total[first - 1], game->total[i]);
            SET_TAG(AT(row, i), "t%d", k / share);
            game->total[i] = AT(row, i);
        }
    }
}

static bool play_merge_path(board *game) {
    point path[MOST_STEPS];
    int share, length = merge(game, path, &share);
    for (int step = 0; step < share; step++) {
        cell_row *row = begin_step(game, step + 1);
        int busy = 0;
        for (int k = step; k < length; k += share, busy++) {
            point at = path[k];
            if (takes_an_element(game, at))
                take(game, row, at.element, step == 0 || at.element == start_of(game, at.segment),
                     k / share);
            else
                text_addf(caption(game->run), "t%d closes s%d. ", k / share, at.segment);
        }
        end_step(game, busy);
    }
    add_carries(game, path, length, share);
    return conclude(game);
}

static bool play(board *game, const exercise *asked, const char *rung, failure *why) {
    if (!begin(game, asked, why))
        return false;
    return same(rung, "gpu/merge-path")           ? play_merge_path(game)
           : same(rung, "gpu/thread-per-segment") ? play_teams(game, 1)
           : same(rung, "gpu/warp-per-segment")   ? play_teams(game, LANES)
                                                  : play_teams(game, THREADS);
}

static bool play_reduction(trace *run, const exercise *asked, const lesson *self, failure *why) {
    return play(&(board){run, false}, asked, self->rung, why);
}

static bool play_scan(trace *run, const exercise *asked, const lesson *self, failure *why) {
    return play(&(board){run, true}, asked, self->rung, why);
}

#define OPTIONS "op,ranges,offsets"
/* clang-format off */
#define COURSE(problem, player)                                                                    \
    problem, "3,1,7,0,4,1,6,3,2,5,8", INT32_MIN, UINT32_MAX,                                       \
    {{"gpu/thread-per-segment", OPTIONS, player}, {"gpu/warp-per-segment", OPTIONS, player},       \
     {"gpu/block-per-segment", OPTIONS, player}, {"gpu/merge-path", OPTIONS, player}}
/* clang-format on */

static const course segmented_reductions = {
    COURSE("segmented-reduce", play_reduction),
    {{"offsets", "LIST", "segmented-reduce and segmented-scan: where the segments start and end"}},
    choose_operator,
};
REGISTER_COURSE(segmented_reductions)

static const course segmented_scans = {COURSE("segmented-scan", play_scan),
                                       .prepare = choose_operator};
REGISTER_COURSE(segmented_scans)
