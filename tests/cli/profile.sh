#!/usr/bin/env bash
# rungs profile with whatever counters there are, and an H100's counters in charts and replays.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

counted() {
    mkdir -p view
    cp "$1/counters.csv" view/results.csv
    cells view "$2" | xargs
}

test_a_new_folder_is_timed_and_later_profiles_add_to_it() {
    expect_ok profile scan --size 2^20 --rung cpu/scalar --out run
    expect_match stdout 'cpu/scalar .*keeps [0-9.]+ of [0-9]+ cores? busy'
    expect_equal "$(counted run 'rung bytes_needed')" 'cpu/scalar 8388608'
    [ -n "$(counted run instructions)" ] || expect_equal "$(grep -c 'are missing: ' stderr)" 1
    cp run/results.csv timed
    expect_ok profile scan --size 2^10,2^20 --rung cpu/scalar --out run
    expect_equal "$(counted run n)" '1048576 1024'
    cmp -s timed run/results.csv || die "the times were changed"
    expect_ok demo scan --replay run
    expect_match stdout 'It .*keeps'
}

test_a_live_demo_counts_for_itself() {
    expect_ok demo scan --size 2^20 --rung cpu/scalar
    expect_match stdout 'It .*keeps'
}

test_a_wrong_rung_gets_no_figures() {
    "$RUNGS" new scan wrong.c >/dev/null
    sed -i '/elem total = identity/i return RUNGS_OK;' wrong.c
    expect_status 1 profile scan --size 100 --plugin wrong.c --rung cpu/wrong --out run
    expect_equal "$(counted run 'status counted_s reason')" wrong
}

test_another_machines_folder_is_refused() {
    cp -r "$SOURCE_ROOT/tests/fixtures/counted" run
    echo 'cpu: Abacus' >>run/machine.txt
    expect_rejected 'was timed on Abacus' profile scan --size 100 --rung cpu/scalar --out run
}

test_recorded_counters_are_shown_for_their_own_case_only() {
    cp -r "$SOURCE_ROOT/tests/fixtures/counted" run
    expect_ok demo scan --replay run
    expect_in stdout 'It moves 25 times the bytes that it needs, in 24 launches'
    if command -v gnuplot >/dev/null; then
        expect_ok plot run --kind counters,roofline
        expect_in run/charts/scan-counters-gpu.svg 'DRAM bytes / needed'
        expect_in run/charts/scan-roofline.svg gpu/naive
        expect_ok report run --out page.html
        expect_in page.html 'gpu/shared moves 2.0 times the bytes'
    fi
    sed -i 's/,16777216,cold,/,4096,cold,/' run/counters.csv
    expect_ok demo scan --replay run
    expect_not_in stdout 'It moves'
    : >run/counters.csv
    expect_ok demo scan --replay run
    expect_in stderr 'counters.csv is empty'
}

run_tests
