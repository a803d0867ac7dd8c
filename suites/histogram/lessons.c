/* Histograms. A counter takes one addition a step, so threads that meet at one take turns. */
#include <inttypes.h>
#include <string.h>

#include "lessons/lesson.h"
#include "suites/histogram/binning.h"

enum { MOST_BINS = 16, MOST_WORKERS = 4 };

/* An addition that a thread has to make: one for a sample, or a private counter's whole count. */
typedef struct errand {
    cell_at from;
    int thread, counter;
    int64_t amount;
    bool done;
} errand;

typedef struct errands {
    errand items[MOST_CELLS];
    int count;
} errands;

static bool read_range(const char *range, int64_t *ends, bool *closed, failure *why) {
    const char *colon = strchr(range, ':');
    char list[64];
    int count = 0;
    *closed = colon && colon[1] == '=';
    snprintf(list, sizeof list, "%.*s,%s", (int)strcspn(range, ":"), range,
             colon ? colon + 1 + *closed : "");
    if (!colon || !read_numbers("range", list, INT32_MIN, UINT32_MAX, ends, &count, why) ||
        count != 2 || ends[0] >= ends[1] + *closed)
        return fail(why, "--range takes whole numbers lo:hi with lo below hi, not '%s'", range);
    return true;
}

/* With neither option, each value is its own bin's number, so the range takes in 0. */
static bool read_binning(const exercise *asked, binning *rule, failure *why) {
    int64_t start = option_text(asked, "bins") && asked->count ? asked->values[0] : 0;
    int64_t ends[MOST_VALUES] = {start, start};
    for (int i = 0; i < asked->count; i++) {
        ends[0] = asked->values[i] < ends[0] ? asked->values[i] : ends[0];
        ends[1] = asked->values[i] > ends[1] ? asked->values[i] : ends[1];
    }
    const char *range = option_text(asked, "range");
    bool closed = true;
    if (range && !read_range(range, ends, &closed, why))
        return false;
    int64_t values = ends[1] + closed - ends[0];
    int bins = values < MOST_BINS ? (int)values : MOST_BINS;
    if (!read_setting(asked, "bins", 1, MOST_BINS, &bins, why))
        return false;
    /* With one value or a bin for each, a closed range is the same as the half-open one. */
    closed &= values > 1 && values != bins;
    *rule = binning_for((rungs_bins){(uint32_t)bins, closed ? 1 | RUNGS_CLOSED_RANGE : 1,
                                     (double)ends[0], (double)(ends[0] + values - closed)},
                        false);
    return true;
}

static bool is_on_gpu(const lesson *self) {
    return starts_with(self->rung, "gpu/");
}

/* Each worker takes a stretch of the samples. On a GPU a worker is a block, with a thread for each
 * of its samples; on a CPU it is one thread. */
static errands deal_samples(trace *run, const exercise *asked, const lesson *self,
                            const binning *rule, int workers, int tables) {
    text_addf(caption(run), " The range %" PRId64 ":%s%" PRId64 " has %" PRIu32 " bins.",
              rule->first, rule->bin_of_top < rule->bins ? "=" : "",
              rule->first + (int64_t)rule->width, rule->bins);
    cell_row *in = add_input_row(run, "samples", asked->values, asked->count);
    errands all = {0};
    for (int i = 0; i < in->count; i++) {
        int worker = i * workers / in->count, bins = (int)rule->bins;
        int bin = (int)bin_of_integer(rule, in->cells[i].value);
        in->cells[i].has_range = false;
        if (bin == bins) {
            SET_TAG(AT(in, i), "dropped");
            continue;
        }
        if (workers > 1)
            SET_TAG(AT(in, i), "%s %d", is_on_gpu(self) ? "blk" : "thr", worker);
        all.items[all.count++] =
            (errand){AT(in, i), is_on_gpu(self) ? i : worker, worker % tables * bins + bin, 1};
    }
    return all;
}

static cell_row *add_tables(trace *run, const char *name, int tables, int bins) {
    cell_row *row = add_row(run, name, tables * bins);
    for (int i = 0; i < row->count; i++) {
        row->cells[i] = (cell){.column = i + i / bins, .span = 1};
        SET_TAG(AT(row, i), "bin %d", i % bins);
    }
    return row;
}

/* Every thread tries its next errand in each step. Adds the turns that were lost to `waits`. */
static cell_row *run_errands(trace *run, errands *all, cell_row *counters, const char *doing,
                             const char *kind, int *waits) {
    for (int left = all->count; left > 0;) {
        begin_frame(run, 1, "%s", doing);
        counters = continue_in_place(run, counters);
        bool has_tried[MOST_CELLS] = {0};
        int waiting = 0;
        for (errand *one = all->items; one < all->items + all->count; one++) {
            if (one->done || has_tried[one->thread])
                continue;
            has_tried[one->thread] = true;
            cell_at to = AT(counters, one->counter);
            if (cell_of(to)->state != CELL_KEPT) {
                cell_of(to)->state = CELL_STALLED;
                waiting++;
                continue;
            }
            follow(run, one->from, to);
            write_cell(to, cell_of(to)->value + one->amount);
            count_operation(run, kind);
            one->done = true;
            left--;
        }
        if (waiting)
            text_addf(caption(run), " Threads left waiting for a counter: %d.", waiting);
        *waits += waiting;
    }
    return counters;
}

static void conclude(trace *run, const cell_row *counts, int waits) {
    conclude_with(run, counts);
    text_addf(&run->remark, "Threads lost %d turn%s waiting for a counter.", waits,
              waits == 1 ? "" : "s");
}

static bool play_shared_counters(trace *run, const exercise *asked, const lesson *self,
                                 failure *why) {
    binning rule;
    int threads = is_on_gpu(self) ? 1 : MOST_WORKERS, waits = 0;
    if (!read_binning(asked, &rule, why) ||
        !read_setting(asked, "threads", 1, MOST_WORKERS, &threads, why))
        return false;
    begin_frame(run, 0, "%s, and all share one table.",
                is_on_gpu(self) ? "Each sample has a thread"
                                : "Each thread has a share of the samples");
    errands all = deal_samples(run, asked, self, &rule, threads, 1);
    cell_row *counts = add_tables(run, "counts", 1, (int)rule.bins);
    counts = run_errands(run, &all, counts, "Each counter takes one atomic addition.",
                         "atomic addition", &waits);
    conclude(run, counts, waits);
    return true;
}

/* A thread for each private counter that is not zero. */
static cell_row *merge_atomically(trace *run, cell_row *tables, cell_row *counts, int *waits) {
    errands all = {0};
    for (int i = 0; i < tables->count; i++)
        if (tables->cells[i].value)
            all.items[all.count++] =
                (errand){AT(tables, i), i, i % counts->count, tables->cells[i].value};
    return run_errands(run, &all, counts,
                       "Merge: the blocks add their counts to the table in global memory.",
                       "global addition", waits);
}

static cell_row *merge_in_turn(trace *run, cell_row *tables, cell_row *counts) {
    for (int first = 0; first < tables->count; first += counts->count) {
        begin_frame(run, 1, "Merge: thread %d adds its table to the answer.",
                    first / counts->count);
        counts = continue_in_place(run, counts);
        for (int bin = 0; bin < counts->count; bin++) {
            cell_at to = AT(counts, bin);
            write_cell(to, cell_of(to)->value + follow(run, AT(tables, first + bin), to));
            count_operation(run, "merging addition");
        }
    }
    return counts;
}

static bool play_private_tables(trace *run, const exercise *asked, const lesson *self,
                                failure *why) {
    binning rule;
    bool on_gpu = is_on_gpu(self);
    int workers = on_gpu ? 2 : MOST_WORKERS, waits = 0;
    if (!read_binning(asked, &rule, why) ||
        !read_setting(asked, on_gpu ? "blocks" : "threads", 1, MOST_WORKERS, &workers, why))
        return false;
    begin_frame(run, 0, "Each %s has a share of the samples, and a table of its own.",
                on_gpu ? "block" : "thread");
    errands all = deal_samples(run, asked, self, &rule, workers, workers);
    run->grouped_columns = (int)rule.bins + 1;
    cell_row *tables = add_tables(run, "private", workers, (int)rule.bins);
    cell_row *counts = add_tables(run, "counts", 1, (int)rule.bins);
    tables = run_errands(run, &all, tables,
                         on_gpu ? "Each counter in shared memory takes one atomic addition."
                                : "Each thread counts a sample in its own table, with no atomics.",
                         "private addition", &waits);
    counts =
        on_gpu ? merge_atomically(run, tables, counts, &waits) : merge_in_turn(run, tables, counts);
    conclude(run, counts, waits);
    return true;
}

static const course countings = {
    "histogram",
    "2,2,0,2,1,2,3,2",
    INT32_MIN,
    UINT32_MAX,
    {{"gpu/naive", "bins,range", play_shared_counters},
     {"gpu/shared", "bins,range,blocks", play_private_tables},
     {"cpu/atomic", "bins,range,threads", play_shared_counters},
     {"cpu/openmp", "bins,range,threads", play_private_tables}},
    {{"bins", "N", "histogram: 1 to 16 (default: a bin a value, if that is enough)"},
     {"range", "LO:HI", "histogram: half-open (default: from 0, and holding every value)"},
     {"threads", "N", "histogram: 1 to 4 CPU threads (default 4)"},
     {"blocks", "N", "histogram: 1 to 4 GPU blocks (default 2)"}},
};
REGISTER_COURSE(countings)
