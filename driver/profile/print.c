#include "driver/profile/print.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/portable.h"
#include "driver/cli/wrap.h"
#include "plots/label.h"
#include "results/measures.h"
#include "results/reason.h"
#include "support/alloc.h"

enum { MOST_COLUMNS = 14 };

typedef struct column {
    const char *heading, *below;
    short_text cell;
} column;

/* The columns after the last have no heading. */
typedef struct line {
    column columns[MOST_COLUMNS];
} line;

static short_text whole(double value) {
    short_text out = {"-"};
    if (!isnan(value))
        snprintf(out.chars, sizeof out.chars, "%.0f", value);
    return out;
}

static line line_of(const counters *found) {
    const double *of = found->of;
    measures is = measures_of(found);
    short_text time = isnan(of[COUNTED_SECONDS]) ? whole(NAN) : format_seconds(of[COUNTED_SECONDS]);
    if (!found->on_gpu)
        return (line){{{"", "time", time},
                       {"busy", "cores", format_measure(of[COUNTED_BUSY_UNITS])},
                       {"cycles", "/elem", format_measure(of[COUNTED_CYCLES] / found->elements)},
                       {"instr", "/elem", format_measure(is.instructions_each)},
                       {"instr", "/cycle", format_measure(is.instructions_a_cycle)},
                       {"branch misses", "/elem", format_measure(is.branch_misses_each)},
                       {"cache misses", "/elem", format_measure(is.cache_misses_each)},
                       {"page", "faults", whole(of[COUNTED_PAGE_FAULTS])}}};
    line made = {{{"", "time", time},
                  {"", "launches", whole(of[COUNTED_LAUNCHES])},
                  {"", "regs", whole(of[COUNTED_REGISTERS])},
                  {"occu-", "pancy", format_share(of[COUNTED_OCCUPANCY])},
                  {"DRAM", "/need", format_measure(is.dram_traffic)},
                  {"L2", "/need", format_measure(is.l2_traffic)},
                  {"sector", "used", format_share(of[COUNTED_SECTOR_SHARE])},
                  {"conflicts", "/elem", format_measure(is.conflicts_each)},
                  {"atomics", "global", format_measure(is.global_atomics_each)},
                  {"/elem", "shared", format_measure(is.shared_atomics_each)},
                  {"lanes", "of 32", format_measure(of[COUNTED_ACTIVE_LANES])},
                  {"instr", "/elem", format_measure(is.instructions_each)},
                  {"leading", "stall"}}};
    snprintf(made.columns[12].cell.chars, sizeof(short_text), "%s",
             *found->stall ? found->stall : "-");
    return made;
}

typedef struct entry {
    label name;
    const outcome *result;
    line figures;
} entry;

/* With the knobs only where they tell a rung's rows apart. */
static label name_of(const planned_case *planned, const contender *one) {
    size_t alike = 0;
    for (size_t i = 0; i < planned->count; i++)
        alike +=
            planned->contenders[i].rung == one->rung && planned->contenders[i].cold == one->cold;
    text knobs = {0};
    if (alike > 1)
        describe_knobs(one, &knobs);
    label name = make_label("%s%s%s%s", one->rung->name, knobs.length ? " " : "",
                            text_string(&knobs), one->cold ? "" : " (warm)");
    text_free(&knobs);
    return name;
}

/* A column with no figure at all is left out, and has the width 0. */
static int column_width(const entry *entries, size_t count, int place) {
    size_t width = 0;
    bool any = false;
    for (const entry *one = entries; one < entries + count; one++) {
        const column *own = &one->figures.columns[place];
        if (!own->heading)
            continue;
        any |= !same(own->cell.chars, "-");
        width = max_u64(max_u64(width, strlen(own->cell.chars)),
                        max_u64(strlen(own->heading), strlen(own->below)));
    }
    return any ? (int)width : 0;
}

static void print_figures(const entry *entries, size_t count, side which) {
    counters none;
    clear_counters(&none, which == SIDE_GPU, 0);
    line headings = line_of(&none);
    int widths[MOST_COLUMNS], names = 0;
    for (int c = 0; c < MOST_COLUMNS; c++)
        widths[c] = column_width(entries, count, c);
    for (size_t i = 0; i < count; i++)
        names = (int)max_u64((uint64_t)names, strlen(entries[i].name.chars));
    for (size_t row = 0; row < count + 2; row++) {
        const entry *one = row < 2 ? NULL : &entries[row - 2];
        printf("  %-*s", names, one ? one->name.chars : row ? "rung" : "");
        if (one && one->result->status != VERDICT_OK) {
            printf("  %s: %s\n", verdict_name(one->result->status),
                   make_label("%s", one->result->detail).chars);
            continue;
        }
        for (int c = 0; c < MOST_COLUMNS; c++) {
            const column *own = one ? &one->figures.columns[c] : &headings.columns[c];
            if (widths[c])
                printf("  %*s", widths[c], one ? own->cell.chars : row ? own->below : own->heading);
        }
        putchar('\n');
    }
}

static void print_reason(const entry *one) {
    text said = {0};
    if (one->result->status == VERDICT_OK &&
        add_reason(&said, one->name.chars, &one->result->counted)) {
        print_wrapped(stdout, " ", 2, said.chars);
        strings kernels = strings_split(one->result->counted.kernels, ';');
        for (size_t i = 0; i < kernels.count; i++)
            printf("      %s\n", make_label("%s", kernels.items[i] + (i > 0)).chars);
        strings_free(&kernels);
    }
    text_free(&said);
}

void print_profile(const planned_case *planned, const case_report *report) {
    text title = {0};
    describe_planned_case(planned, &title);
    for (side which = 0; which < SIDE_COUNT; which++) {
        entry *entries = NULL;
        size_t count = 0;
        bool any_ran = false;
        for (size_t i = 0; i < planned->count; i++) {
            const outcome *result = &report->outcomes[i];
            if (side_of(planned->contenders[i].rung) != which)
                continue;
            any_ran |= !planned->contenders[i].skip;
            entry next = {.name = name_of(planned, &planned->contenders[i]), .result = result};
            if (result->status == VERDICT_OK)
                next.figures = line_of(&result->counted);
            APPEND(entries, count, next);
        }
        if (any_ran) {
            printf("\n%s: counters on the %s\n", make_label("%s", title.chars).chars,
                   which == SIDE_GPU ? "GPU" : "CPU");
            print_figures(entries, count, which);
            putchar('\n');
            for (size_t i = 0; i < count; i++)
                print_reason(&entries[i]);
        }
        free(entries);
    }
    text_free(&title);
    fflush(stdout);
}
