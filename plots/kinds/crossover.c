/* The fastest CPU rung against the fastest GPU rung, with and without transfers. */
#include <math.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "results/ruling.h"
#include "support/alloc.h"

/* For each size, the fastest row that computes the answer. */
static rows fastest_by_size(rows from, bool gpu, const char *scope) {
    rows able = {0};
    for (size_t i = 0; i < from.count; i++) {
        const saved_row *row = from.items[i];
        bool transfers = same(row->field[FIELD_SCOPE], "end-to-end");
        if (row->on_gpu == gpu && row->role != SAVED_CEILING &&
            transfers == same(scope, "end-to-end"))
            rows_add(&able, row);
    }
    rows best = best_by_size(able);
    rows_free(&able);
    return best;
}

typedef struct race {
    size_t sizes;    /* that both sides ran */
    bool gpu_leads;  /* at the largest */
    double margin;   /* the leader's, there */
    bool too_close;  /* to call that margin */
    uint64_t last;   /* the largest */
    uint64_t since;  /* the first size of its unbroken lead */
    double crossing; /* where the lines meet before that; 0 if the lead never changed */
    uint64_t rival_from, rival_to; /* the other side's last lead, if the leader had led before it */
} race;

static race run_race(rows cpu, rows gpu) {
    race state = {0};
    double before = 0;
    for (size_t c = 0, g = 0; c < cpu.count && g < gpu.count;) {
        const saved_row *host = cpu.items[c], *card = gpu.items[g];
        c += host->n <= card->n;
        g += card->n <= host->n;
        if (host->n != card->n)
            continue;
        double lead = log(host->median_s / card->median_s);
        if (state.sizes++ && (lead > 0) != state.gpu_leads) {
            double last = (double)state.last;
            state.crossing = last * pow((double)host->n / last, before / (before - lead));
            state.rival_from = state.since;
            state.rival_to = state.last;
            state.since = host->n;
        }
        state.gpu_leads = lead > 0;
        state.margin = exp(fabs(lead));
        state.too_close = judge(host, card, 0).ruling == RULING_TOO_CLOSE;
        state.last = host->n;
        before = lead;
    }
    return state;
}

static label earlier_lead(race result) {
    if (!result.rival_from)
        return (label){0};
    const char *rival = side_name(!result.gpu_leads);
    label from = size_label(result.rival_from), to = size_label(result.rival_to);
    return result.rival_from == result.rival_to
               ? make_label("; the %s leads at %s", rival, to.chars)
               : make_label("; the %s leads from %s to %s", rival, from.chars, to.chars);
}

static void state_race(chart *drawn, race result, const char *scope) {
    const char *leader = side_name(result.gpu_leads);
    label since = size_label(result.since);
    label outcome = result.crossing > 0
                        ? make_label("the %s is faster from n = %s", leader, since.chars)
                        : make_label("none in this range; the %s is faster throughout", leader);
    label said =
        make_label("Crossover %s: %s (%s at %s%s)%s.", scope, outcome.chars,
                   ratio_label(result.margin).chars, size_label(result.last).chars,
                   result.too_close ? ", too close to call" : "", earlier_lead(result).chars);
    strings_add(&drawn->subtitles, said.chars);
    strings_add(&drawn->findings, said.chars);
    panel *shown = drawn->panels;
    if (result.crossing > 0)
        APPEND(shown->marks, shown->mark_count,
               (mark){result.crossing, make_label("crossover %s", scope)});
}

static void add_envelope(panel *shown, rows best, const char *name, look style) {
    series *line = add_series(shown, make_label("%s", name), style);
    for (size_t i = 0; i < best.count; i++)
        add_point(line, time_point((double)best.items[i]->n, best.items[i]));
}

/* Markers on the lines say which rung won at each size. */
static void add_winners(chart *drawn, rows winners) {
    groups rungs = rungs_that_fit(winners, MOST_LINES, drawn);
    for (int gpu = 0; gpu < 2; gpu++)
        for (size_t r = 0; r < rungs.count; r++) {
            rows wins = rungs.items[r];
            if (wins.items[0]->on_gpu != gpu)
                continue;
            series *markers = add_rung_series(drawn->panels, wins.items[0]);
            markers->scattered = true;
            for (size_t i = 0; i < wins.count; i++)
                add_point(markers, time_point((double)wins.items[i]->n, wins.items[i]));
        }
    groups_free(&rungs);
}

static bool build_crossover(const slice *from, chart *drawn) {
    static const struct {
        const char *scope, *words, *line;
        look look;
    } contests[] = {
        {"kernel", "without transfers", "GPU, no transfers", {VERMILION}},
        {"end-to-end", "with transfers", "GPU with transfers", {VERMILION, .dash = DASHED}},
    };
    drawn->title = make_label("%s: CPU against GPU, the fastest rung of each", from->problem);
    /* A CPU has no transfers, so a row of either scope will do; the best of both would flatter it.
     */
    rows cpu = fastest_by_size(from->rows, false, "kernel"), winners = {0};
    if (!cpu.count)
        cpu = fastest_by_size(from->rows, false, "end-to-end");
    panel *shown = add_panel(drawn, (label){0});
    shown->by_side = true;
    add_envelope(shown, cpu, "CPU", (look){BLUE});
    rows_add_all(&winners, cpu);
    for (size_t i = 0; i < COUNT_OF(contests); i++) {
        rows gpu = fastest_by_size(from->rows, true, contests[i].scope);
        race result = run_race(cpu, gpu);
        if (result.sizes >= 2) {
            add_envelope(shown, gpu, contests[i].line, contests[i].look);
            rows_add_all(&winners, gpu);
            state_race(drawn, result, contests[i].words);
        } else {
            shown->remark = make_label("not measured %s: run with --scope kernel,end-to-end",
                                       contests[i].words);
        }
        rows_free(&gpu);
    }
    add_winners(drawn, winners);
    fit_size_axis(shown);
    fit_time(shown);
    rows_free(&winners);
    rows_free(&cpu);
    return drawn->findings.count > 0;
}

void find_crossover(const subject *about) {
    chart_slices(about, about->rows,
                 &(recipe){make_label("crossover"), FIELD_N, FIELD_BIT(FIELD_SCOPE),
                           build_crossover, .needs_every_rung = true});
}
