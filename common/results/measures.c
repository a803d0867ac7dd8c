#include "results/measures.h"

#include <stdio.h>

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

measures measures_of(const counters *found) {
    const double *of = found->of, n = found->elements;
    double dram = of[COUNTED_DRAM_READ] + of[COUNTED_DRAM_WRITTEN];
    double instructions = of[COUNTED_INSTRUCTIONS] * (found->on_gpu ? WARP_LANES : 1);
    double a_cycle = ratio(of[COUNTED_INSTRUCTIONS], of[COUNTED_CYCLES]);
    return (measures){.dram_bytes = dram,
                      .dram_traffic = ratio(dram, of[COUNTED_BYTES_NEEDED]),
                      .l2_traffic = ratio(of[COUNTED_L2_BYTES], of[COUNTED_BYTES_NEEDED]),
                      .of_dram_peak = ratio(dram, of[COUNTED_SECONDS] * of[COUNTED_PEAK_BYTES]),
                      .of_issue_slots = found->on_gpu ? a_cycle / SCHEDULERS_IN_AN_SM : NAN,
                      .conflict_factor =
                          ratio(of[COUNTED_SHARED_ACCESSES],
                                of[COUNTED_SHARED_ACCESSES] - of[COUNTED_BANK_CONFLICTS]),
                      .instructions = instructions,
                      .instructions_a_cycle = a_cycle,
                      .instructions_each = ratio(instructions, n),
                      .conflicts_each = ratio(of[COUNTED_BANK_CONFLICTS], n),
                      .global_atomics_each = ratio(WARP_LANES * of[COUNTED_GLOBAL_ATOMICS], n),
                      .shared_atomics_each = ratio(WARP_LANES * of[COUNTED_SHARED_ATOMICS], n),
                      .branch_misses_each = ratio(of[COUNTED_BRANCH_MISSES], n),
                      .cache_misses_each = ratio(of[COUNTED_CACHE_MISSES], n)};
}

short_text format_measure(double value) {
    short_text out = {"-"};
    int decimals = value == 0 || value >= 9.95 ? 0 : value >= 0.995 ? 1 : value >= 0.0995 ? 2 : 3;
    if (!isnan(value))
        snprintf(out.chars, sizeof out.chars, "%.*f", decimals, value);
    return out;
}

short_text format_share(double share) {
    short_text out = {"-"};
    if (!isnan(share))
        snprintf(out.chars, sizeof out.chars, "%.*f%%", share > 0 && share < 0.0095, 100 * share);
    return out;
}
