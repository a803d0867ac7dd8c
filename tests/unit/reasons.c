/* The sentences name what the figures show, and nothing that was not counted. */
#include "results/reason.h"
#include "unit.h"

/* A copy of 2^24 words on an H100, slowed to a fifth of its speed by nothing yet. */
static counters slow_copy(void) {
    counters found;
    clear_counters(&found, true, 0x1p24);
    double *of = found.of;
    of[COUNTED_BYTES_NEEDED] = of[COUNTED_L2_BYTES] = 0x1p27;
    of[COUNTED_DRAM_READ] = of[COUNTED_DRAM_WRITTEN] = 0x1p26;
    of[COUNTED_SECONDS] = 200e-6;
    of[COUNTED_PEAK_BYTES] = 3.35e12;
    of[COUNTED_UNITS] = of[COUNTED_BUSY_UNITS] = 132;
    of[COUNTED_CYCLES] = 5e7;
    of[COUNTED_INSTRUCTIONS] = 1e7;
    of[COUNTED_LAUNCHES] = of[COUNTED_SECTOR_SHARE] = 1;
    of[COUNTED_BLOCKS] = 65536;
    of[COUNTED_OCCUPANCY] = 0.8;
    of[COUNTED_ACTIVE_LANES] = 31;
    return found;
}

static void expect(const counters *found, const char *sentence) {
    text said = {0};
    assert_int_equal(add_reason(&said, "It", found), *sentence != '\0');
    assert_string_equal(text_string(&said), sentence);
    text_free(&said);
}

static void expect_with(counter which, double value, const char *sentence) {
    counters found = slow_copy();
    found.of[which] = value;
    expect(&found, sentence);
}

static void each_fault_is_named(void **state) {
    (void)state;
    expect_with(COUNTED_SECONDS, 44e-6,
                "It runs at the speed of memory, and moves 1.0 times the bytes that it needs.");
    expect_with(COUNTED_SECONDS, 50e-6,
                "It reaches 80% of DRAM's peak, and moves 1.0 times the bytes that it needs.");
    expect_with(COUNTED_SECTOR_SHARE, 0.25,
                "It uses only 25% of each 32-byte sector (strided or scattered access).");
    expect_with(COUNTED_ACTIVE_LANES, 16,
                "It has only 16 of a warp's 32 lanes at work (divergence).");
    expect_with(COUNTED_BLOCKS, 2, "It launches too few blocks (2 for 132 SMs).");
    expect_with(COUNTED_GLOBAL_ATOMICS, 0x1p19, "It makes 1.0 global atomics for each element.");
    expect_with(COUNTED_INSTRUCTIONS, 1.6e8,
                "It is limited by instructions: 305 for each element fill 80% of the issue slots.");
    counters found = slow_copy();
    found.of[COUNTED_DRAM_READ] = found.of[COUNTED_DRAM_WRITTEN] = 27 * 0x1p26;
    found.of[COUNTED_LAUNCHES] = 26;
    found.of[COUNTED_SECONDS] = 1.3e-3;
    expect(&found,
           "It moves 27 times the bytes that it needs, in 26 launches; it is limited by DRAM.");
}

static void conflicts_count_only_where_shared_memory_is_busy(void **state) {
    (void)state;
    counters found = slow_copy();
    found.of[COUNTED_SHARED_ACCESSES] = 4e3;
    found.of[COUNTED_BANK_CONFLICTS] = 3e3;
    expect(&found, "It uses 20% of DRAM's peak and 5% of the issue slots.");
    found.of[COUNTED_SHARED_ACCESSES] = 4e7;
    found.of[COUNTED_BANK_CONFLICTS] = 3e7;
    expect(&found, "It makes 4.0 times the shared-memory accesses that it needs (bank conflicts).");
}

static void missing_figures_are_never_quoted(void **state) {
    (void)state;
    counters found;
    clear_counters(&found, true, 1e6);
    expect(&found, "");
    found.of[COUNTED_LAUNCHES] = 3;
    found.of[COUNTED_SECONDS] = 1e-3;
    expect(&found, "It makes 3 launches, which keep the card busy for 1.00 ms.");
    clear_counters(&found, false, 1e6);
    expect(&found, "");
    found.of[COUNTED_INSTRUCTIONS] = 8e6;
    found.of[COUNTED_CYCLES] = 1e7;
    found.of[COUNTED_BRANCH_MISSES] = 5e5;
    expect(&found, "It mispredicts 0.50 branches for each element, and runs 8.0 instructions for "
                   "each element at 0.80 a cycle.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(conflicts_count_only_where_shared_memory_is_busy),
        cmocka_unit_test(missing_figures_are_never_quoted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
