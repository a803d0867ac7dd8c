#!/usr/bin/env bash
# Results in format version 1 must always open. The fixture is a real run, less its benchmark.json;
# never regenerate it.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
command -v gnuplot >/dev/null || skip "gnuplot is not installed"

FIXTURE=$SOURCE_ROOT/tests/fixtures/results-v1

test_plot() {
    expect_ok plot "$FIXTURE" --format svg --out .
    expect_lines ./scan-{ladder,throughput,time,scaling,awkward}.svg
    expect_in scan-ladder.svg "AMD EPYC, 2 cores"
    expect_in scan-ladder.svg ">44.5<"
}

test_report() {
    expect_ok report "$FIXTURE" -o page.html
    expect_in page.html "The fastest CPU rung is cpu/tuned (threads 2), at 44.5 GB/s"
}

test_compare() {
    expect_ok compare "$FIXTURE" "$FIXTURE" --fail-if-slower 0%
    expect_in stdout "0 faster, 0 slower, 21 too close to call, 0 failed, 0 missing."
    expect_ok compare "$FIXTURE" --against cpu/scalar --size 2^20
    expect_match stdout 'cpu/tuned \(threads 2\) +389 us +188 us +2.06x'
}

test_bytes_match_runs_that_were_saved_with_no_type() {
    expect_ok run rle-encode --rung cpu/scalar --size 100 --data runs:4 --samples 3 --no-charts --out new
    cp -r new old
    sed -i 's/,u8,/,,/' old/results.csv
    expect_ok compare old new
    expect_in stdout "1 too close to call, 0 failed, 0 missing."
}

test_a_newer_format_is_refused() {
    cp -r "$FIXTURE" newer
    sed -i 's/^format: 1/format: 999/' newer/machine.txt
    expect_rejected "results format 999" plot newer
    expect_rejected "results format 999" report newer
    expect_rejected "results format 999" compare "$FIXTURE" newer
}

test_a_new_run_draws_itself() {
    expect_ok run scan --rung cpu/scalar --size 2^10,2^12 --samples 3 --out run
    expect_in run/charts/scan-throughput.svg cpu/scalar
}

run_tests
