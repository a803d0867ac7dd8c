#!/usr/bin/env bash
# `select` and `reduce-by-key`: answers worked out on paper, and what is said of bad input.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

test_a_mask() {
    echo 10 20 30 40 50 60 70 80 90 >values.txt
    echo 1 0 0 256 0 -1 0 0 0.5 >mask.txt
    for by in bytes bits; do
        expect_ok apply select --data values.txt --mask mask.txt --by $by
        expect_lines 10 40 60 90
        expect_ok apply select --data values.txt --mask mask.txt --by $by --indices
        expect_lines 0 3 5 8
    done
}

test_a_range() {
    expect_ok apply select --data - --range -2:5 <<<'5 -2 4 -3 0'
    expect_lines -2 4 0
    expect_ok apply select --data - --range -2:=5 --indices <<<'5 -2 4 -3 0'
    expect_lines 0 1 2 4
    expect_ok apply select --data - --range 0:1 --type f32 <<<'nan -0.0 0.5 1 -inf'
    expect_lines -0 0.5
    expect_ok apply select --data - --range 9007199254740993:9007199254740994 \
        <<<'9007199254740992 9007199254740993 9007199254740994'
    expect_lines 9007199254740993
}

test_a_bad_filter() {
    echo 10 20 30 >values.txt
    echo 1 0 >short.txt
    expect_rejected 'has 2 numbers, and needs one for each of the 3' \
        apply select --data values.txt --mask short.txt
    expect_rejected 'which --size sets' apply select --data uniform --mask short.txt --size 1
    expect_rejected 'P from 0 to 100' apply select --data values.txt --mask keep:101
    expect_rejected 'absent.txt' apply select --data values.txt --mask absent.txt
    expect_rejected 'needs --range' apply select --data values.txt --by range
    expect_rejected 'takes no --mask' apply select --data values.txt --mask short.txt --range 0:1 --by range
}

test_runs_of_keys() {
    printf '%s\n' amount,day,shop 1.5,1,3 4,2,3 10,1,8 0.25,1,3 6,2,3 >sales.csv
    expect_ok apply reduce-by-key --data sales.csv --column shop,amount
    expect_lines 3,5.5 8,10 3,6.25
    expect_ok apply reduce-by-key --data sales.csv --column shop,day --op max
    expect_lines 3,2 8,1 3,2
    # 2x+1, then 3x+5, is 6x+8.
    expect_ok apply reduce-by-key --data - --op affine <<<$'7,2,1\n7,3,5\n9,4,4'
    expect_lines 7,6,8 9,4,4
    expect_ok apply reduce-by-key --data - <<<$'4294967296 1\n0 2\n0 3'
    expect_lines 4294967296,1 0,5
}

test_runs_with_an_operator_of_ones_own() {
    expect_ok apply reduce-by-key --data - --op "$SOURCE_ROOT/examples/operators/argmax.h" \
        --rung cpu/tuned <<<$'5 1\n5 9\n5 2\n6 4\n6 3'
    expect_lines 5,9,1 6,4,3
}

test_a_filter_may_lack_a_buffer_that_the_preset_shifts() {
    expect_ok check select --indices --by bits --size 1000 --rung cpu/tuned
    expect_ok check select --by range --size 1000 --rung cpu/tuned
    expect_rejected "unknown buffer in --offset 'mask'" check select --by range --offset mask:1
}

test_segments_shape_generated_keys() {
    echo 0 2 2 5 6 >offsets.txt
    expect_ok apply reduce-by-key --segments offsets.txt --size 6 --data ramp:100
    expect_equal "$(cut -d, -f2 stdout | xargs)" '1 9 5'
}

test_bad_keys() {
    expect_rejected 'pair 2 has the key -1' apply reduce-by-key --data - --header no <<<$'1 1\n-1 2'
    expect_rejected 'the key 0.5' apply reduce-by-key --data - --header no <<<$'0.5 1\n1 2'
    expect_rejected 'needs --keys u64' apply reduce-by-key --data - --keys u32 --header no <<<$'4294967296 1\n1 1'
    expect_rejected 'try --type f64' apply reduce-by-key --data - --type f32 --header no <<<$'16777216 1\n1 1'
}

test_a_saved_array_changes_no_key_or_result() {
    expect_ok apply reduce-by-key --data - --keys u64 -o both.npy <<<$'3 -1\n4 -2'
    expect_in both.npy "'<i8'"
    expect_equal "$(tail -c 32 both.npy | od -An -td8 | xargs)" '3 -1 4 -2'
    expect_status 2 apply reduce-by-key --data uniform --keys u64 --type i32 --size 999 -o lossy.npy
    expect_in stderr 'save this answer as .csv'
    [ ! -e lossy.npy ] || die "a file was left"
}

run_tests
