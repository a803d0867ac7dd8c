#!/usr/bin/env bash
# The gate of rungs compare never passes what it did not see.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"

GATE=(compare old new --fail-if-slower 5%)

start_pair() {
    start_run old
    start_run new
}

# add_repeats DIR RUNG SECONDS...
add_repeats() {
    local seconds
    for seconds in "${@:3}"; do add_row "$1" "$2" "$seconds"; done
}

test_numbers_compare_as_numbers() {
    local spelling
    for spelling in 1024.0 1.024e3 1.024E+03 '"1,024"' 1024.000; do
        start_pair
        add_row old gpu/a 0.001 block=64 bins=0.25
        add_row old gpu/a 0.002 block=1024 bins=0.25
        add_row new gpu/a 0.001 block=64.0 bins=0.250 items=NA n=1000000.0
        add_row new gpu/a 0.006 block="$spelling" bins=2.5e-1 items=NaN
        expect_status 1 "${GATE[@]}"
        expect_match stdout 'gpu/a \(block 1024\) .* 0.333x .* slower$'
        expect_in stdout '1 slower, 1 too close to call, 0 failed, 0 missing'
    done
    expect_ok "${GATE[@]}" --block 64.0 --bins .25
}

test_decimal_commas_in_parameters() {
    start_pair
    add_row old gpu/a 0.001 bins=1.125
    sed 's/,/;/g; s/\./,/g' old/results.csv >new/results.csv
    expect_ok "${GATE[@]}"
}

test_no_offset_is_offset_zero() {
    start_pair
    add_row old gpu/a 0.001
    add_row new gpu/a 0.001
    add_row new gpu/a 0.009
    sed -i '1s/^/offset,/; 2s/^/0,/; 3s/^/1,/' new/results.csv
    expect_ok "${GATE[@]}"
    expect_in stdout '0 slower, 1 too close to call, 0 failed, 1 missing'
    expect_ok "${GATE[@]}" --offset 0
    expect_in stdout '0 missing'
}

test_lost_rows_on_either_side() {
    local side damage
    for side in old new; do
        for damage in unreadable cut-off unfinished; do
            start_pair
            add_row old gpu/a 0.001
            add_row new gpu/a 0.001
            case $damage in
            unreadable) add_row $side gpu/b 0.001 n=many ;;
            cut-off) printf toy,gpu/b,rung >>$side/results.csv ;;
            unfinished) echo 'rows: 2' >>$side/machine.txt ;;
            esac
            expect_ok compare old new
            expect_status 2 "${GATE[@]}"
            expect_in stderr "$side lacks rows"
        done
    done
}

test_ceilings_alone_are_no_comparison() {
    start_pair
    for side in old new; do
        add_row $side gpu/mine 0.001 status=skipped
        add_row $side cpu/ceiling 0.001 role=ceiling
    done
    expect_status 1 "${GATE[@]}"
    expect_in stderr 'nothing could be compared'
    expect_ok "${GATE[@]}" --rung cpu/ceiling
}

test_a_repeated_row_is_pooled() {
    start_pair
    add_row old gpu/a 0.001
    add_repeats new gpu/a 0.001 0.003 0.0031
    expect_ok compare old new
    expect_match stdout 'gpu/a +1.00 ms +3.00 ms'
    expect_equal "$(grep -c gpu/a stdout)" 1
    add_row new gpu/a 0.001 status=skipped
    expect_ok compare old new
    add_row new gpu/a 0.001 status=wrong
    expect_status 1 "${GATE[@]}"
    expect_in stdout 'failed: wrong'
}

test_unsure_until_repeats_narrow_the_interval() {
    start_pair
    add_row old cpu/a 1
    add_row new cpu/a 1.01
    expect_ok "${GATE[@]}"
    expect_in stderr 'cannot be ruled out'
    expect_status 3 "${GATE[@]}" --fail-if-unsure
    add_repeats old cpu/a 1.005 0.995 1 1.01
    add_repeats new cpu/a 1.005 1.015 1 1.01
    expect_ok "${GATE[@]}" --fail-if-unsure
    add_repeats new cpu/a 0.7 1.4
    expect_status 3 "${GATE[@]}" --fail-if-unsure
    expect_rejected 'needs a limit' compare old new --fail-if-unsure
}

test_a_doubled_time_does_not_pass_as_noise() {
    start_pair
    add_repeats old cpu/a 1 0.6 1.7
    add_repeats new cpu/a 2 1.2 3.4
    expect_ok "${GATE[@]}"
    expect_status 3 "${GATE[@]}" --fail-if-unsure
    add_row old cpu/b 1
    add_row new cpu/b 2
    expect_status 1 "${GATE[@]}" --fail-if-unsure
}

test_one_marginal_row_among_many_is_only_unsure() {
    start_pair
    add_row old cpu/a 1
    add_row new cpu/a 1.06
    expect_status 1 "${GATE[@]}" --fail-if-unsure
    for rung in b c d e f g h; do
        add_row old gpu/$rung 1
        add_row new gpu/$rung 1
    done
    expect_status 1 "${GATE[@]}"
    expect_status 3 "${GATE[@]}" --fail-if-unsure
}

test_a_reference_that_did_not_run_leaves_it_unsure() {
    start_run run
    add_row run gpu/cub 2
    add_row run gpu/mine 1
    add_row run gpu/cub 2 n=5 status=skipped
    add_row run gpu/mine 1 n=5
    expect_status 3 compare run --against gpu/cub --fail-if-slower 5% --fail-if-unsure
}

test_labels_and_doubts_are_shown() {
    start_pair
    add_row old gpu/a 1
    add_row new gpu/a 1
    echo 'label: v1.2' >>old/machine.txt
    printf '%s\n' 'label: =1+1' 'doubts: it was busy' >>new/machine.txt
    expect_ok compare old new
    expect_in stdout 'Speed of new (=1+1) against old (v1.2)'
    expect_in stdout 'the times in new are doubtful: it was busy'
    expect_ok compare old new --csv
    expect_in stdout ",v1.2,'=1+1"
}

run_tests
