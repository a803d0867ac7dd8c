#!/usr/bin/env bash
# rungs compare, and scripts/false-alarms.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"

# Two runs in which gpu/same took 1 ms and then 0.5% more.
start_pair() {
    start_run old
    start_run new
    add_row old gpu/same 0.001
    add_row new gpu/same 0.001005
}

test_verdicts_and_the_limit() {
    start_pair
    add_row old gpu/better 0.002
    add_row new gpu/better 0.001
    add_row old gpu/worse 0.001
    add_row new gpu/worse 0.00112
    expect_ok compare old new
    expect_match stdout 'gpu/same .* 0.995x +0.9[0-9]+ to 1.0[0-9] +too close to call$'
    expect_match stdout 'gpu/better +2.00 ms +1.00 ms +2.00x .* faster$'
    expect_match stdout 'gpu/worse .* 0.893x .* slower$'
    expect_in stdout "1 faster, 1 slower, 1 too close to call, 0 failed, 0 missing."
    expect_not_in stdout differ
    expect_status 1 compare old new --fail-if-slower 5%
    expect_in stderr "1 of 3 rows"
    expect_ok compare old new --fail-if-slower 15%
    expect_ok compare old new --fail-if-slower 0% --rung gpu/same,gpu/better
}

test_what_failed_or_is_missing_is_never_a_win() {
    start_pair
    for rung in broke gone skipped; do add_row old "gpu/$rung" 0.001; done
    add_row old gpu/mended 0.5 status=crashed
    add_row new gpu/broke 0.0001 status=wrong detail="at index 3"
    add_row new gpu/skipped 0.0001 status=skipped
    add_row new gpu/mended 0.0001
    add_row new gpu/added 0.0001
    add_row old gpu/same 0.001 n=5
    expect_ok compare old new
    expect_in stdout "0 faster, 0 slower, 1 too close to call, 2 failed, 4 missing."
    expect_match stdout 'gpu/broke .*failed: wrong in new \(at index 3\)'
    expect_match stdout 'gpu/gone .*missing: not run in new'
    for rung in broke gone skipped; do
        expect_status 1 compare old new --fail-if-slower 5% --size 1e6 --rung gpu/same,"gpu/$rung"
    done
    expect_ok compare old new --fail-if-slower 5% --size 1e6 --rung gpu/same,gpu/mended,gpu/added
    expect_status 1 compare old new --rung gpu/added
    expect_in stderr "nothing could be compared"
}

test_settings_pair_with_their_like_or_else_best_with_best() {
    start_pair
    add_row old gpu/a 0.001 block=64
    add_row old gpu/a 0.002 block=128
    add_row new gpu/a 0.002 block=128
    add_row old cpu/a 0.004 threads=4
    add_row new cpu/a 0.001 threads=16
    sed -i 's/cpu_cores: 8/cpu_cores: 16/' new/machine.txt
    expect_ok compare old new
    expect_match stdout 'gpu/a \(block 128\) .*too close to call'
    expect_match stdout 'gpu/a \(block 64\) .*missing'
    expect_match stdout 'cpu/a \(threads 16, was threads 4\) .* 4.00x'
    expect_in stdout "the machines differ in cpu_cores: 8, then 16"
}

test_unlike_sweeps_of_one_length_do_not_pair_in_order() {
    start_pair
    add_row old gpu/a 0.001 block=64 items=4
    add_row old gpu/a 0.002 block=128 items=4
    add_row new gpu/a 0.002 block=256 items=4
    add_row new gpu/a 0.001 block=512 items=4
    expect_ok compare old new --fail-if-slower 5%
    expect_match stdout 'block 512, items 4, was block 64, items 4.*too close to call'
    for threads in 1 2; do add_row old cpu/a 0.001 threads=$threads; done
    for threads in 1 8; do add_row new cpu/a 0.001 threads=$threads; done
    expect_ok compare old new
    expect_match stdout 'cpu/a \(threads 2\) .*missing'
}

test_a_knob_chosen_by_a_race_is_not_a_missing_row() {
    start_pair
    add_row old cpu/a 0.002 threads=1 items=store
    add_row old cpu/a 0.001 threads=2 items=store
    add_row new cpu/a 0.002 threads=1 items=store
    add_row new cpu/a 0.001 threads=2 items=stream
    expect_ok compare old new --fail-if-slower 5%
    expect_in stdout "3 too close to call, 0 failed, 0 missing"
}

# Rungs with restless samples, whose times move by these factors while gpu/mine slows by 35%.
add_restless_rungs() {
    local rung=0 factor
    start_pair
    for factor; do
        rung=$((rung + 1))
        add_row old "gpu/r$rung" 1
        add_row new "gpu/r$rung" "$factor"
    done
    add_row old gpu/mine 1
    add_row new gpu/mine 1.35
    sed -i 's/,15,1,0.99,/,15,1,0.9,/' old/results.csv
}

test_drift_widens_intervals_but_a_shared_slowdown_does_not() {
    add_restless_rungs 0.8 1.2 0.85 1.25 0.9 1.1 1.3 0.75
    expect_ok compare old new --rung gpu/mine --fail-if-slower 5%
    expect_in stdout "times scatter widely"
    add_restless_rungs 1 1.01 0.99 1 1 1.01 0.99 1
    expect_status 1 compare old new --rung gpu/mine --fail-if-slower 5%
    add_restless_rungs 1.35 1.35 1.35 1.35 1.35 1.35 1.35 1.35
    expect_ok compare old new
    expect_in stdout "9 slower"
}

test_columns_may_differ_between_runs() {
    make_sweep old
    cp -r old new
    tr -d '\r' <old/results.csv | awk -F, '{ for (i = NF; i; i--) printf "%s,", $i; print "" }' \
        >new/results.csv
    expect_ok compare old new --fail-if-slower 0%
    expect_in stdout "0 faster, 0 slower, $(($(wc -l <old/results.csv) - 1)) too close to call"
}

test_against_one_rung() {
    make_sweep run
    expect_ok compare run --against gpu/cub --size 2^28 --scope kernel
    expect_match stdout 'gpu/tuned \(block 256, items 8\) .* 1.25x .* faster$'
    expect_in stdout "1 faster, 3 slower, 0 too close"
    expect_not_in stdout ceiling
    local gate=(compare run --against gpu/cub --size 2^28 --scope kernel --fail-if-slower 5%)
    expect_ok "${gate[@]}" --rung gpu/tuned
    expect_status 1 "${gate[@]}" --rung gpu/raw
    add_row run gpu/tuned 1 n=268435456 bins=16 block=32 status=wrong
    expect_status 1 "${gate[@]}" --rung gpu/tuned
    expect_in stdout "0 faster"
}

test_csv_keeps_formulas_as_text() {
    start_pair
    add_row old gpu/a 0.002 data="'=1+1"
    add_row new gpu/a 0.001 data="'=1+1"
    expect_ok compare old new --csv
    expect_match stdout "^faster,2,1\.[0-9]+,2\.[0-9]+,0.002,0.001,toy,gpu/a,1000000,'=1\+1,"
}

test_bad_usage() {
    start_pair
    expect_rejected "two results folders" compare old
    expect_rejected "two results folders" compare old new old
    expect_rejected "did you mean gpu/same" compare old --against gpu/sane
    expect_rejected "one rung" compare old --against 'gpu/*'
    expect_rejected "no rung to set against" compare old --against gpu/same
    for limit in fast -5% 0.05 %; do
        expect_rejected "a percentage" compare old new --fail-if-slower "$limit"
    done
}

test_the_false_alarm_script_counts_every_pair() {
    start_pair
    "$SOURCE_ROOT/scripts/false-alarms" old new >stdout
    expect_match stdout '^all +1 +0 +0.0% +100% +100%$'
    start_run odd
    add_row odd gpu/same 0.002
    "$SOURCE_ROOT/scripts/false-alarms" old new odd >stdout && die "two alarms in three should fail"
    expect_match stdout '^gpu +3 +2 +66.7%'
}

run_tests
