#!/usr/bin/env bash
# Which bin a sample falls in, and what a plugin is allowed near an edge.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

# counts VALUES OPTION...
counts() {
    local values=$1
    shift
    expect_ok apply histogram "$@" --data - <<<"$values"
}

test_a_sample_on_an_edge_goes_above_it() {
    counts '1.0 1.3' --bins 9 --range 0.7:1.6
    expect_lines 0,0 1,0 2,0 3,1 4,0 5,0 6,1 7,0 8,0
}

test_the_default_range_includes_the_greatest_sample() {
    counts '0 0.5 1' --bins 2
    expect_lines 0,1 1,2
    expect_in stderr '2 bins over 0:=1'
    counts '1 2 3 4 5' --bins 2
    expect_lines 0,2 1,3
    counts '1 2 3 4 5' --bins 2 --type u8
    expect_lines 0,5 1,0
    counts '-1 0 1' --bins 2
    expect_lines 0,1 1,2
    counts '-1.7976931348623157e308 -5e-324 0 1.7976931348623157e308' --bins 2
    expect_lines 0,2 1,2
    counts '0 5e-324 1e-323' --bins 4
    expect_lines 0,1 1,0 2,1 3,1
    counts '2.5 2.5' --bins 2
    expect_lines 0,2 1,0
}

test_a_given_range_includes_its_top_only_if_asked() {
    counts '0 0.5 1' --bins 2 --range 0:1
    expect_lines 0,1 1,1
    counts '0 0.5 1' --bins 2 --range 0:=1
    expect_lines 0,1 1,2
    counts '2.5 2.5 3' --bins 2 --range 2.5:=2.5
    expect_lines 0,2 1,0
    expect_rejected 'lo below hi' run histogram --range 2:=1
    expect_rejected 'lo below hi' run histogram --range 2:=
    expect_rejected 'whole numbers' run histogram --range 0:=2.5
}

test_naming_the_usual_range_keeps_the_data() {
    expect_ok apply histogram --data zipf --type i32 --size 1000 -o usual.txt
    expect_ok apply histogram --data zipf --type i32 --size 1000 -o named.txt --range -2147483648:2147483648
    cmp usual.txt named.txt
}

test_the_lesson_has_the_same_default_range() {
    expect_ok explain histogram --values 3,4,5 --bins 2
    expect_in stdout 'The range 3:=5 has 2 bins'
    expect_match stdout '1[, ]+2$'
}

test_large_tables_need_no_large_stack() {
    OMP_STACKSIZE=1M expect_ok check histogram --rung cpu/openmp --threads 2 --data uniform \
        --type u16 --bins 65536 --channels 3 --size 1000
}

# plugin TYPE C-TYPE KEPT BIN: a rung that knows only the half-open range, as those of version 1 do.
plugin() {
    cat >guest.c <<END
#include "rungs_plugin.h"
static rungs_status run(const rungs_call *call) {
    rungs_histogram_args args = call->histogram;
    double lo = args.bins.lo, hi = args.bins.hi, bins = args.bins.bins;
    memset(args.counts, 0, args.bins.bins * sizeof *args.counts);
    for (uint64_t i = 0; i < args.pixels; i++) {
        double v = ((const $2 *)args.samples)[i], place = $4;
        if ($3)
            args.counts[(int)(place < bins ? place : bins - 1)]++;
    }
    return RUNGS_OK;
}
static const rungs_rung rung = {"histogram", "cpu/guest", "$1", "Rounds.", "n", "n", .run = run};
RUNGS_REGISTER(rung)
END
}

# judge STATUS VALUES OPTION...
judge() {
    local status=$1
    tr ' ' '\n' <<<"$2" >values.txt
    shift 2
    rm -rf out
    expect_status "$status" run histogram --plugin guest.c --rung cpu/guest --data values.txt \
        --samples 1 --no-charts --out out "$@"
}

test_a_plugin_may_round_and_its_row_says_so() {
    command -v "${CC:-cc}" >/dev/null || return 0
    plugin f64 double 'v >= lo && v < hi' '(v - lo) * bins / (hi - lo)'
    judge 0 '1.0 1.3' --bins 9 --range 0.7:1.6
    expect_in out/results.csv 'within rounding of an edge'
    judge 0 '0 0.5 1' --bins 2
    expect_in out/results.csv 'within rounding of an edge'
    judge 0 '0 0.75 1' --bins 2
    expect_not_in out/results.csv 'within rounding of an edge'
    plugin i32 int32_t 'v >= lo && v < hi' '(v - lo) * bins / (hi - lo)'
    judge 0 '-1 0 1' --bins 2
    expect_in out/results.csv 'rounds the closed range up'
}

test_rounding_excuses_nothing_else() {
    command -v "${CC:-cc}" >/dev/null || return 0
    plugin f64 double 'v >= lo && v < hi' '(v - lo) * bins / (hi - lo) - 1e-9'
    judge 1 '0 0.5000000001 1' --bins 2
    plugin f64 double 'v >= lo && v <= hi' '(v - lo) * bins / (hi - lo)'
    judge 1 '0 0.25 1' --bins 2 --range 0:1
    plugin f64 double 'v > lo && v < hi' '(v - lo) * bins / (hi - lo)'
    judge 1 '0 0.25 1' --bins 2
    plugin i32 int32_t 'v >= lo && v < hi' '(v - lo) * bins / (hi - lo) - 1e-9'
    judge 1 '0 1 2 3' --bins 2 --range 0:4 --type i32
}

run_tests
