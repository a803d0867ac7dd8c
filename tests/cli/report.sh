#!/usr/bin/env bash
# rungs report, as a file. report_browser.sh opens it.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"

test_the_findings_come_first_and_follow_the_data() {
    make_sweep run
    expect_ok report run
    expect_lines run/report.html
    sed '/<h2>toy/,$d' run/report.html >findings
    expect_in findings "The fastest GPU rung is gpu/tuned (block 256, items 8), at 1,996 GB/s, 80% of \
the ceiling. It has 1.25× the speed of gpu/cub."
    expect_in findings "Crossover without transfers: the GPU is faster from n = 2¹⁶"
    expect_in findings "The best block size is 256 for gpu/tuned."
    expect_in findings "cpu/tuned has 8.00× the speed on 8 threads"
    expect_equal "$(grep -oE '(src|href)="[^"]{0,5}' run/report.html | grep -cvE '"(#|data:)')" 0
}

test_a_side_that_the_largest_case_lacks_still_gets_its_finding() {
    start_run run
    add_row run gpu/tuned 0.001 n=1024
    add_row run cpu/tuned 0.002 n=4096
    expect_ok report run -o page.html
    expect_in page.html "fastest CPU rung is cpu/tuned"
    expect_in page.html "fastest GPU rung is gpu/tuned"
}

test_scaling_names_a_peak_before_the_most_threads() {
    start_run run
    add_row run cpu/a 8 threads=1
    add_row run cpu/a 1 threads=16
    add_row run cpu/a 2 threads=64
    expect_ok report run -o page.html
    expect_in page.html "4.00× the speed on 64 threads that it has on 1, and peaks at 8.00× on 16."
}

test_failures_and_skips_are_listed_and_never_win() {
    start_run run
    add_row run gpu/slow 0.002
    add_row run gpu/cub 0.00201 role=baseline
    add_row run gpu/broken 0.0001 status=wrong detail="at index 7"
    add_row run cpu/a 1 status=skipped detail="no AVX2"
    add_row run cpu/a 1 status=skipped detail="no AVX2" n=5
    expect_ok report run -o page.html
    expect_match page.html "fastest GPU rung is gpu/slow.*which is too close to call"
    expect_in page.html "1 failed and 2 skipped"
    expect_match page.html "<td>gpu/broken</td><td>wrong</td>.*at index 7"
    expect_match page.html "<td>cpu/a</td><td>skipped</td><td[^>]*>2</td><td>no AVX2"
    expect_in page.html "<dd>Synthetic GPU</dd>"
}

test_without_gnuplot_the_page_has_all_but_charts() {
    make_sweep run
    without_gnuplot expect_ok report run
    expect_in stderr "no charts"
    expect_in run/report.html "The best block size is 256"
    expect_not_in run/report.html "<img"
}

test_bad_usage() {
    start_run run
    add_row run cpu/a 1
    cp run/results.csv before
    expect_rejected "must end in .html" report run -o run/results.csv
    expect_rejected "cannot write nowhere/page.html" report run -o nowhere/page.html
    cmp before run/results.csv
}

run_tests
