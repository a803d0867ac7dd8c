/* One case in several runs, side by side. */
#include <math.h>
#include <stdlib.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "results/match.h"
#include "support/alloc.h"

enum { MOST_COLUMNS = 4 };

typedef struct column {
    const subject *about;
    rows rows; /* of the case that is shown */
} column;

/* Fills a column for each run that has a time in the row's case, and returns how many. */
static size_t gather(const subject *runs, const row_index *indexes, size_t count,
                     const subject *owner, const saved_row *row, column *columns) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        rows match = find_rows(&indexes[i], owner->run, row, owner->run->case_fields);
        if (fastest_row(match))
            columns[found++] = (column){&runs[i], match};
    }
    return found;
}

static rows rows_of_rung(rows from, const char *rung) {
    rows kept = {0};
    for (size_t i = 0; i < from.count; i++)
        if (same(from.items[i]->field[FIELD_RUNG], rung))
            rows_add(&kept, from.items[i]);
    return kept;
}

/* A row for each rung that has a time in any of the columns. */
static rows rungs_in_any(const column *columns, size_t count, bool gpu, chart *drawn) {
    rows named = {0};
    strings names = {0};
    for (size_t c = 0; c < count; c++) {
        rows timed = timed_on_side(columns[c].rows, gpu);
        groups rungs = rungs_that_fit(timed, MOST_BARS, drawn);
        for (size_t i = 0; i < rungs.count; i++) {
            const saved_row *row = rungs.items[i].items[0];
            if (strings_find(&names, row->field[FIELD_RUNG]) < 0) {
                strings_add(&names, row->field[FIELD_RUNG]);
                rows_add(&named, row);
            }
        }
        groups_free(&rungs);
        rows_free(&timed);
    }
    strings_free(&names);
    return named;
}

static void add_column(chart *drawn, const column *run, rows rungs, bool gpu) {
    const char *hardware = hardware_name(run->about->run, gpu);
    panel *shown = add_panel(drawn, *hardware ? make_label("%s", hardware)
                                              : make_label("no %s recorded", side_name(gpu)));
    const char *cores = gpu ? "" : machine_fact(run->about->run, "cpu_cores");
    shown->remark = make_label("run %s", run->about->run_name.chars);
    if (*machine_fact(run->about->run, "label"))
        shown->remark = make_label("%s, %s", shown->remark.chars,
                                   shorten(machine_fact(run->about->run, "label"), 24).chars);
    if (*cores)
        shown->remark =
            make_label("%s, %s core%s", shown->remark.chars, cores, same(cores, "1") ? "" : "s");
    strings_add(&shown->headings, throughput_unit(rungs.items[0]));
    for (size_t i = 0; i < rungs.count; i++) {
        rows settings = rows_of_rung(run->rows, rungs.items[i]->field[FIELD_RUNG]);
        series *bar = add_bar(shown, rungs.items[i], settings);
        if (bar->count)
            strings_add(&bar->cells, figure_label(bar->points[0].x).chars);
        rows_free(&settings);
    }
}

static void add_side(chart *drawn, const column *columns, size_t count, bool gpu) {
    rows rungs = rungs_in_any(columns, count, gpu, drawn);
    size_t first = drawn->count;
    double longest = 0;
    for (size_t c = 0; c < count && rungs.count; c++) {
        add_column(drawn, &columns[c], rungs, gpu);
        const panel *added = &drawn->panels[drawn->count - 1];
        for (size_t i = 0; i < added->count; i++)
            if (added->series[i].count)
                longest = fmax(longest, added->series[i].points[0].x);
    }
    for (size_t i = first; i < drawn->count && rungs.count; i++)
        fit_bars(&drawn->panels[i], rungs.items[0], longest);
    rows_free(&rungs);
}

static void share_scale_if_few(chart *drawn, const saved_row *any) {
    if (drawn->count == drawn->columns ||
        drawn->panels[0].count + drawn->panels[drawn->columns].count > FEW_RUNGS)
        return;
    double longest = fmax(drawn->panels[0].x.high, drawn->panels[drawn->columns].x.high);
    for (panel *shown = drawn->panels; shown < drawn->panels + drawn->count; shown++) {
        shown->x.tick_count = 0;
        fit_bars(shown, any, longest);
        shown->by_side = true;
    }
}

static label absent_runs(const subject *runs, size_t count, const column *columns, size_t sharing) {
    text names = {0};
    for (size_t r = 0, c = 0; r < count; r++)
        if (c < sharing && columns[c].about == &runs[r])
            c++;
        else
            text_add_item(&names, ", ", runs[r].run_name.chars);
    label absent = shorten(text_string(&names), 120);
    text_free(&names);
    return absent;
}

static void chart_columns(const column *columns, size_t count, label absent) {
    const subject *first = columns[0].about;
    const saved_row *row = columns[0].rows.items[0];
    const char *problem = row->field[FIELD_PROBLEM];
    chart drawn = {.title = make_label("%s: machines side by side", problem),
                   .problem = make_label("%s", problem),
                   .shape = SHAPE_BARS,
                   .columns = count};
    strings_add(&drawn.subtitles, case_in_words(first->run, row, first->run->case_fields).chars);
    if (*absent.chars)
        strings_add(&drawn.subtitles, make_label("Runs without this case: %s", absent.chars).chars);
    add_side(&drawn, columns, count, false);
    add_side(&drawn, columns, count, true);
    share_scale_if_few(&drawn, row);
    keep_chart(first->found, &drawn, slug(make_label("%.40s machines", problem).chars));
}

void find_machines(const subject *runs, size_t count) {
    row_index *indexes = must_calloc(count, sizeof *indexes);
    column *columns = must_calloc(count, sizeof *columns);
    for (size_t i = 0; i < count; i++)
        indexes[i] = index_rows(runs[i].run, runs[i].rows, runs[i].run->case_fields);

    /* The case that most runs share, then the largest. */
    const subject *owner = NULL;
    const saved_row *chosen = NULL;
    size_t most = 1;
    for (size_t r = 0; r + 1 < count; r++)
        for (size_t i = 0; i < indexes[r].groups.count; i++) {
            const saved_row *row = indexes[r].groups.items[i].items[0];
            size_t sharing = gather(runs, indexes, count, &runs[r], row, columns);
            if (sharing > most || (chosen && sharing == most && row->n > chosen->n))
                owner = &runs[r], chosen = row, most = sharing;
        }
    if (chosen) {
        gather(runs, indexes, count, owner, chosen, columns);
        label absent = absent_runs(runs, count, columns, most);
        size_t pages = (most + MOST_COLUMNS - 1) / MOST_COLUMNS;
        for (size_t page = 0; page < pages; page++)
            chart_columns(columns + most * page / pages,
                          most * (page + 1) / pages - most * page / pages, absent);
    }
    for (size_t i = 0; i < count; i++)
        row_index_free(&indexes[i]);
    free(indexes);
    free(columns);
}
