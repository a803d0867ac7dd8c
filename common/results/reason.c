/* A comparison with a missing figure is false, so no clause can rest on one. */
#include "results/reason.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "results/measures.h"
#include "support/alloc.h"

/* Beyond these shares, DRAM or the schedulers set the pace. */
static const double DRAM_IS_BUSY = 0.7, SCHEDULERS_ARE_BUSY = 0.6;
/* A plain copy reaches about 0.9. */
static const double DRAM_IS_FULL = 0.85;
/* A waste is named once it multiplies some cost by this much. */
static const double WORTH_NAMING = 1.5;
/* With fewer of its warp slots filled, an SM cannot hide the wait for memory. */
static const double ENOUGH_OCCUPANCY = 0.3;
/* Shared memory serves one access a cycle. Below this rate its conflicts cost little. */
static const double SHARED_MEMORY_IS_BUSY = 0.25;
/* A launch takes a few microseconds whatever it does. */
static const double SHORT_LAUNCH_SECONDS = 5e-6;

enum { MOST_CLAUSES = 8, MOST_NAMED = 3 };

typedef struct clause {
    double factor; /* by which it multiplies a cost; it only ranks the clauses */
    char words[200];
} clause;

typedef struct clauses {
    clause items[MOST_CLAUSES];
    size_t count;
} clauses;

/* Keeps the list in falling order. */
__attribute__((format(printf, 3, 4))) static void note(clauses *list, double factor,
                                                       const char *format, ...) {
    if (!(factor >= WORTH_NAMING) || list->count == MOST_CLAUSES)
        return;
    clause *place = &list->items[list->count++];
    for (; place > list->items && place[-1].factor < factor; place--)
        place[0] = place[-1];
    place->factor = factor;
    va_list values;
    va_start(values, format);
    vsnprintf(place->words, sizeof place->words, format, values);
    va_end(values);
}

static const char *plural(double count, const char *ending) {
    return count == 1 ? "" : ending;
}

static void note_traffic(clauses *list, const double *of, const measures *is) {
    char launches[64] = "";
    if (of[COUNTED_LAUNCHES] > 1)
        snprintf(launches, sizeof launches, ", in %.0f launches", of[COUNTED_LAUNCHES]);
    if (is->l2_traffic > 2 * is->dram_traffic && is->of_dram_peak < DRAM_IS_BUSY)
        note(list, fmax(is->l2_traffic / 2, is->dram_traffic),
             "moves %s times the bytes that it needs through the L2 cache%s",
             format_measure(is->l2_traffic).chars, launches);
    else
        note(list, is->dram_traffic, "moves %s times the bytes that it needs%s",
             format_measure(is->dram_traffic).chars, launches);
    if (of[COUNTED_BYTES_NEEDED] > 0 && of[COUNTED_SECTOR_SHARE] > 0)
        note(list, 1 / of[COUNTED_SECTOR_SHARE],
             "uses only %s of each 32-byte sector (strided or scattered access)",
             format_share(of[COUNTED_SECTOR_SHARE]).chars);
}

static void note_idleness(clauses *list, const double *of, const measures *is) {
    double blocks = of[COUNTED_BLOCKS], sms = of[COUNTED_UNITS], busy = of[COUNTED_BUSY_UNITS];
    if (blocks > 0 && sms >= WORTH_NAMING * blocks)
        note(list, sms / blocks, "launches too few blocks (%.0f for %.0f SMs)", blocks, sms);
    else if (busy > 0)
        note(list, sms / busy, "keeps only %s of the %.0f SMs busy", format_measure(busy).chars,
             sms);
    if (of[COUNTED_OCCUPANCY] > 0 && is->of_issue_slots < SCHEDULERS_ARE_BUSY)
        note(list, ENOUGH_OCCUPANCY / of[COUNTED_OCCUPANCY],
             "fills only %s of a busy SM's warp slots", format_share(of[COUNTED_OCCUPANCY]).chars);
}

static void note_serialising(clauses *list, const double *of, const measures *is) {
    if (of[COUNTED_SHARED_ACCESSES] > SHARED_MEMORY_IS_BUSY * of[COUNTED_CYCLES])
        note(list, is->conflict_factor,
             "makes %s times the shared-memory accesses that it needs (bank conflicts)",
             format_measure(is->conflict_factor).chars);
    if (of[COUNTED_ACTIVE_LANES] > 0)
        note(list, WARP_LANES / of[COUNTED_ACTIVE_LANES],
             "has only %s of a warp's 32 lanes at work (divergence)",
             format_measure(of[COUNTED_ACTIVE_LANES]).chars);
    /* One for each element ranks with a sixteenfold waste. */
    note(list, 16 * is->global_atomics_each, "makes %s global atomics for each element",
         format_measure(is->global_atomics_each).chars);
}

static void add_clauses(text *out, const clauses *list) {
    size_t named = list->count < MOST_NAMED ? list->count : MOST_NAMED;
    for (size_t i = 0; i < named; i++)
        text_addf(out, "%s%s", !i ? "" : i + 1 < named ? ", " : ", and ", list->items[i].words);
}

static void add_stall(text *out, const counters *found) {
    static const char *const meanings[][2] = {
        {"long_scoreboard", "for global memory"},
        {"short_scoreboard", "for shared memory or a shuffle"},
        {"barrier", "at barriers"},
        {"mio_throttle", "in the queue for shared memory"},
        {"lg_throttle", "in the queue for global memory"},
        {"math_pipe_throttle", "for a free arithmetic unit"},
        {"wait", "for the result of an earlier instruction"},
        {"not_selected", "for their turn"},
        {"membar", "at fences"},
        {"drain", "for their last writes"},
        {"branch_resolving", "for branches"}};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (same(found->stall, meanings[i][0]) && found->of[COUNTED_STALL_SHARE] > 0)
            text_addf(out, "; its warps wait %s for %s of their time", meanings[i][1],
                      format_share(found->of[COUNTED_STALL_SHARE]).chars);
}

static void explain_gpu(text *out, const counters *found) {
    const double *of = found->of, launches = of[COUNTED_LAUNCHES];
    measures is = measures_of(found);
    bool memory_bound = is.of_dram_peak >= DRAM_IS_BUSY;
    clauses wastes = {0};
    note_traffic(&wastes, of, &is);
    if (!memory_bound) {
        note_idleness(&wastes, of, &is);
        note_serialising(&wastes, of, &is);
    }
    if (memory_bound && is.dram_traffic < WORTH_NAMING) {
        if (is.of_dram_peak >= DRAM_IS_FULL)
            text_add(out, "runs at the speed of memory");
        else
            text_addf(out, "reaches %s of DRAM's peak", format_share(is.of_dram_peak).chars);
        text_addf(out, ", and moves %s times the bytes that it needs",
                  format_measure(is.dram_traffic).chars);
        if (is.of_dram_peak < DRAM_IS_FULL)
            add_stall(out, found);
        return;
    }
    if (of[COUNTED_SECONDS] < SHORT_LAUNCH_SECONDS * launches && !memory_bound) {
        text_addf(out, "has too little work to fill the card: %.0f launch%s in %s", launches,
                  plural(launches, "es"), format_seconds(of[COUNTED_SECONDS]).chars);
        return;
    }
    add_clauses(out, &wastes);
    const char *lead = wastes.count ? "; it " : "";
    if (memory_bound) {
        text_addf(out, "%sis limited by DRAM", lead);
    } else if (is.of_issue_slots >= SCHEDULERS_ARE_BUSY) {
        text_addf(out,
                  "%sis limited by instructions: %s for each element fill %s of the issue slots",
                  lead, format_measure(is.instructions_each).chars,
                  format_share(is.of_issue_slots).chars);
    } else {
        if (!wastes.count && is.of_dram_peak >= 0 && is.of_issue_slots >= 0)
            text_addf(out, "uses %s of DRAM's peak and %s of the issue slots",
                      format_share(is.of_dram_peak).chars, format_share(is.of_issue_slots).chars);
        else if (!wastes.count && launches > 0)
            text_addf(out, "makes %.0f launch%s, which keep%s the card busy for %s", launches,
                      plural(launches, "es"), launches == 1 ? "s" : "",
                      format_seconds(of[COUNTED_SECONDS]).chars);
        if (out->length)
            add_stall(out, found);
    }
}

static void explain_cpu(text *out, const counters *found) {
    /* A misprediction costs about 15 cycles, so one in 100 cycles is a loss worth naming. */
    const double *of = found->of, many_misses = of[COUNTED_CYCLES] / 100, page = 4096, line = 64;
    measures is = measures_of(found);
    clauses facts = {0};
    if (of[COUNTED_BRANCH_MISSES] > many_misses)
        note(&facts, 6, "mispredicts %s branches for each element",
             format_measure(is.branch_misses_each).chars);
    if (line * of[COUNTED_CACHE_MISSES] > WORTH_NAMING * of[COUNTED_BYTES_NEEDED])
        note(&facts, 5, "misses the last cache %s times for each line that it needs",
             format_measure(line * of[COUNTED_CACHE_MISSES] / of[COUNTED_BYTES_NEEDED]).chars);
    if (of[COUNTED_PAGE_FAULTS] > 100 &&
        page * of[COUNTED_PAGE_FAULTS] > of[COUNTED_BYTES_NEEDED] / 10)
        note(&facts, 4, "takes %.0f page faults", of[COUNTED_PAGE_FAULTS]);
    if (is.instructions_each >= 0 && is.instructions_a_cycle >= 0)
        note(&facts, 3, "runs %s instructions for each element at %s a cycle",
             format_measure(is.instructions_each).chars,
             format_measure(is.instructions_a_cycle).chars);
    if (of[COUNTED_BUSY_UNITS] >= 0 && of[COUNTED_UNITS] > 0)
        note(&facts, 2, "keeps %s of %.0f core%s busy",
             format_measure(of[COUNTED_BUSY_UNITS]).chars, of[COUNTED_UNITS],
             plural(of[COUNTED_UNITS], "s"));
    add_clauses(out, &facts);
}

bool add_reason(text *out, const char *subject, const counters *found) {
    text said = {0};
    (found->on_gpu ? explain_gpu : explain_cpu)(&said, found);
    bool any = said.length > 0;
    if (any)
        text_addf(out, "%s %s.", subject, said.chars);
    text_free(&said);
    return any;
}
