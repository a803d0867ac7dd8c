#include "results/counter_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "results/cells.h"
#include "results/fields.h"
#include "results/reason.h"
#include "support/alloc.h"
#include "support/files.h"

static const char *const COLUMNS[COUNTER_COUNT] = {[COUNTED_BYTES_NEEDED] = "bytes_needed",
                                                   [COUNTED_SECONDS] = "counted_s",
                                                   [COUNTED_INSTRUCTIONS] = "instructions",
                                                   [COUNTED_CYCLES] = "cycles",
                                                   [COUNTED_UNITS] = "processors",
                                                   [COUNTED_BUSY_UNITS] = "busy_processors",
                                                   [COUNTED_LAUNCHES] = "launches",
                                                   [COUNTED_BLOCKS] = "grid_blocks",
                                                   [COUNTED_REGISTERS] = "registers",
                                                   [COUNTED_OCCUPANCY] = "occupancy",
                                                   [COUNTED_DRAM_READ] = "dram_read_bytes",
                                                   [COUNTED_DRAM_WRITTEN] = "dram_written_bytes",
                                                   [COUNTED_L2_BYTES] = "l2_bytes",
                                                   [COUNTED_SECTOR_SHARE] = "sector_share",
                                                   [COUNTED_SHARED_ACCESSES] = "shared_accesses",
                                                   [COUNTED_BANK_CONFLICTS] = "bank_conflicts",
                                                   [COUNTED_GLOBAL_ATOMICS] = "global_atomics",
                                                   [COUNTED_SHARED_ATOMICS] = "shared_atomics",
                                                   [COUNTED_ACTIVE_LANES] = "active_lanes",
                                                   [COUNTED_STALL_SHARE] = "stall_share",
                                                   [COUNTED_PEAK_BYTES] = "peak_bytes_per_s",
                                                   [COUNTED_PEAK_INSTRUCTIONS] =
                                                       "peak_instructions_per_s",
                                                   [COUNTED_BRANCH_MISSES] = "branch_misses",
                                                   [COUNTED_CACHE_MISSES] = "cache_misses",
                                                   [COUNTED_PAGE_FAULTS] = "page_faults"};

void add_counter_columns(strings *columns) {
    static const char *const worded[] = {"stall", "kernels", "missing", "reason"};
    for (int i = 0; i < COUNTER_COUNT; i++)
        strings_add(columns, COLUMNS[i]);
    for (size_t i = 0; i < COUNT_OF(worded); i++)
        strings_add(columns, worded[i]);
}

void add_counter_cells(strings *cells, const counters *found) {
    for (const double *value = found->of; value < found->of + COUNTER_COUNT; value++) {
        short_text cell = {""};
        if (isfinite(*value))
            snprintf(cell.chars, sizeof cell.chars, *value >= 1e5 ? "%.0f" : "%.5g", *value);
        strings_add(cells, cell.chars);
    }
    text reason = {0};
    add_reason(&reason, "It", found);
    strings_add(cells, found->stall);
    strings_add(cells, found->kernels);
    strings_add(cells, found->missing);
    strings_add(cells, text_string(&reason));
    text_free(&reason);
}

static bool has_value(named_record line, const char *column, const char *value, char mark) {
    short_text room;
    const char *cell = cell_named(line, column), *plain = plain_spelling(cell, mark, &room);
    return same(cell, value) || same(plain, value) ||
           (goes_without_saying(column, plain) && goes_without_saying(column, value));
}

static bool is_about(named_record line, char mark, const saved_run *run, const saved_row *row) {
    for (size_t i = 0; i < run->field_names.count; i++)
        if (!has_value(line, run->field_names.items[i], row->field[i], mark))
            return false;
    return has_value(line, "seed", row->seed, mark) &&
           (strings_find(&run->field_names, "offset") >= 0 || has_value(line, "offset", "", mark));
}

/* The sentence is not read but computed again, so that it cannot stray from the figures. */
static void read_counters(named_record line, saved_row *row) {
    counters *found = row->counted = must_realloc(row->counted, 1, sizeof *found);
    clear_counters(found, row->on_gpu, (double)row->n);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        double value;
        if (read_saved_real(cell_named(line, COLUMNS[i]), &value) && value >= 0 && value < 0x1p64)
            found->of[i] = value;
    }
    snprintf(found->stall, sizeof found->stall, "%s", cell_named(line, "stall"));
}

void load_counters(saved_run *run) {
    char *path = must_format("%s/" COUNTERS_FILE, run->folder);
    saved_table table = {0};
    failure why;
    bool ok = !path_exists(path) || load_table(path, &table, &why);
    if (!ok)
        strings_add(&run->warnings, why.message);
    for (size_t i = 0; ok && i < table.count; i++) {
        named_record line = {&table.header, &table.records[i]};
        char mark = strchr(cell_named(line, COLUMNS[COUNTED_SECONDS]), ',') ? ',' : '.';
        const char *rung = cell_named(line, "rung");
        for (saved_row *row = run->rows; row < run->rows + run->row_count; row++)
            if (row->ok && same(row->field[FIELD_RUNG], rung) &&
                same(cell_named(line, "status"), "ok") && is_about(line, mark, run, row))
                read_counters(line, row);
    }
    saved_table_free(&table);
    free(path);
}
