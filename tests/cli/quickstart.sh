#!/usr/bin/env bash
# What the quickstart does once the program is built.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

command -v gnuplot >/dev/null || skip "gnuplot is not installed"
[ -d "$SOURCE_ROOT/results/h100" ] || skip "this copy has no recorded results"

test_without_gpu_rows_it_ends_in_the_recorded_charts_and_one_report() {
    mkdir scripts
    cp "$SOURCE_ROOT/scripts/quickstart" scripts
    ln -s /bin/true scripts/build
    ln -s /bin/true scripts/install-packages
    ln -s "$SOURCE_ROOT/results" results
    RUNGS=scripts/quickstart expect_ok reduce rle-decode --rung cpu/scalar --size 1024 --out 'my run'
    expect_equal "$(tail -n 1 stdout)" "Open $PWD/my run/report.html"
    expect_not_in stderr unfinished
    expect_in 'my run/charts/reduce-ladder.svg' cpu/scalar
    expect_in 'my run/recorded-h100/charts/rle-decode-ladder.svg' gpu/tuned
    expect_not_in 'my run/recorded-h100/results.csv' cpu/
    expect_in 'my run/report.html' 'The fastest CPU rung is cpu/scalar'
    expect_in 'my run/report.html' 'The fastest GPU rung is'
    expect_not_in 'my run/report.html' 'side by side'
    expect_not_in 'my run/report.html' '<h2>scan</h2>'
}

run_tests
