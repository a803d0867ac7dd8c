#!/usr/bin/env bash
# `rungs apply` against answers worked out on paper, which is what ties down the references.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

# answer VALUES PROBLEM OPTION...
answer() {
    local values=$1
    shift
    expect_ok apply "$@" --data - <<<"$values"
}

test_scan() {
    answer '3 1 7 0 4 1 6 3' scan
    expect_lines 3 4 11 11 15 16 22 25
    answer '3 1 7 0 4' scan --exclusive
    expect_lines 0 3 4 11 11
    answer '3 1 7 0 9' scan --op max
    expect_lines 3 3 7 7 9
    answer '3 4 -7 0 -9' scan --op min
    expect_lines 3 3 -7 -7 -9
    answer '1.5 nan -2' scan --op min --type f32 --exclusive
    expect_lines inf 1.5 nan
    answer '5 -7 1' scan
    expect_lines 5 -2 -1
    answer '4294967295 2' scan --type u32
    expect_lines 4294967295 1
    answer '0.5 0.25 2' scan
    expect_lines 0.5 0.75 2.75
    # 2x+1, then 3x+5, is 6x+8.
    answer $'2,1\n3,5' scan --op affine --decimal point
    expect_lines 2,1 6,8
}

test_a_float_sum_does_not_stick_at_2_to_the_24() {
    echo 1 >one.txt
    expect_ok apply scan --data one.txt --type f32 --size 2^24+64 -o sums.bin
    expect_equal "$(tail -c 4 sums.bin | od -An -tx4 | tr -d ' ')" 4b800020
}

test_compact() {
    answer '0 5 0 0 -2 9 0' compact
    expect_lines 5 -2 9
    expect_in stderr '3 of 7 kept'
    answer '-0.0 nan 0 1.5' compact
    expect_lines nan 1.5
}

test_histogram() {
    answer "$(seq 0 11)" histogram --bins 7 --range 0:12
    expect_lines 0,2 1,2 2,2 3,1 4,2 5,2 6,1
    answer '-3 -2 0 1 2 9' histogram --bins 2 --range -2:2
    expect_lines 0,1 1,2
    expect_in stderr '3 of 6 samples dropped'
    answer '0.5 1.5 2.5 2.5 nan' histogram --bins 2
    expect_lines 0,1 1,3
    answer '0 1 1 0 0 1' histogram --channels 3 --bins 2 --range 0:2
    expect_lines 0,2,1,0 1,0,1,2
    answer '7 255' histogram
    expect_equal "$(wc -l <stdout) $(grep -v ',0$' stdout | tr '\n' ' ')" '256 7,1 255,1 '
}

test_run_length_coding() {
    answer '7 7 7 0 2 2' rle-encode
    expect_lines 7,3 0,1 2,2
    answer '70000 70000 4464' rle-encode --type u32
    expect_lines 70000,2 4464,1
    answer '5000000000 5000000000 7' rle-decode --type u64 --empty-runs 1
    expect_lines 5000000000 5000000000 7
    answer '7 7 7 0 2 2' rle-decode --empty-runs 2
    expect_lines 7 7 7 0 2 2
    expect_rejected 'output is too small' apply rle-decode --data small --room 50
}

test_bad_usage() {
    expect_rejected 'apply needs --data' apply scan
    expect_rejected 'one problem' apply --data small
    expect_rejected 'one answer' apply scan --data small --size 4,8
    expect_rejected 'one rung' apply scan --data small --rung 'cpu/*'
    expect_rejected 'computes no answer' apply scan --data small --rung cpu/ceiling
    expect_rejected 'of host memory' apply scan --data small --size 2^39
    expect_rejected 'No space left' apply scan --data small -o /dev/full
}

test_reduce() {
    answer '3 1 7 0 4' reduce
    expect_lines 15
    answer '3 1 7 0 4' reduce --op max
    expect_lines 7
    answer $'2,1\n3,5' reduce --op affine --decimal point
    expect_lines 6,8
}

test_reduce_by_tag() {
    printf 'amount,shop\n4294967295,2\n5,0\n4294967295,2\n' >sales.csv
    expect_ok apply reduce-by-tag --data sales.csv --column shop,amount
    expect_lines 0,5 1,0 2,8589934590
    expect_ok apply reduce-by-tag --data sales.csv --column shop,amount --bins 2
    expect_lines 0,5 1,0
    expect_in stderr '2 of 3 pairs dropped'
    expect_rejected 'tags end at 65535' apply reduce-by-tag --data sales.csv --column amount,shop
}

test_mandelbrot() {
    # c is -2-2i, -2i, -2 and 0. The orbit of -2i touches the circle first; that of -2 stays on it.
    expect_ok apply mandelbrot --size 4 --centre-x 0 --centre-y 0 --width 4 --limit 9
    expect_lines 1,2 9,9
    expect_ok apply mandelbrot
    expect_equal "$(awk -F, '{ for (i = 1; i <= NF; i++) { sum += $i; top += $i == 2000 } }
        END { print NR, NF, sum, top }' stdout)" '1024 1024 138219822 795'
    expect_ok apply mandelbrot --size 1000 -o picture.png
    expect_ok list --data picture.png
    expect_match stdout '32 ?x ?32'
    expect_rejected 'above zero' apply mandelbrot --width 0
    expect_rejected '--centre-x' apply mandelbrot --centre-x left
}

test_sums_that_wrap_are_pointed_out() {
    answer '4000000000 4000000000' reduce
    expect_in stderr 'sums overflow u32 and wrap around: try --type i64'
    answer '4000000000 4000000000' reduce --type i64
    expect_lines 8000000000
    expect_not_in stderr wrap
    answer '2000000000 2000000000 -2000000000' scan
    expect_in stderr 'sums overflow i32'
    answer '2000000000 2000000000 -2000000000' reduce
    expect_not_in stderr wrap
    answer '4000000000 4000000000' scan --exclusive
    expect_not_in stderr wrap
    answer '18446744073709551615 1' scan
    expect_in stderr 'sums overflow u64'
}

test_a_float_sum_may_overflow_where_some_order_does() {
    printf '%s\n' 1e308 1e308 -1e308 >huge.txt
    printf '%s\n' 1e308 -1e308 1e308 >hidden.txt
    printf '%s\n' 3e38 3e38 -3e38 >single.txt
    for rung in cpu/scalar cpu/tuned; do
        for problem in scan reduce; do
            expect_ok apply "$problem" --data huge.txt --rung "$rung"
            expect_in stderr 'the sum overflows f64'
            expect_ok apply "$problem" --data hidden.txt --rung "$rung"
            expect_ok apply "$problem" --data single.txt --type f32 --rung "$rung"
            expect_in stderr 'try --type f64'
        done
    done
    printf '%s\n' 1.5e308 -1.5e308 >safe.txt
    expect_ok apply scan --data safe.txt
    expect_not_in stderr overflows
}

test_a_float_sum_keeps_negative_zero() {
    printf '%s\n' -0.0 -0.0 2.5 >zeros.txt
    expect_ok apply scan --data zeros.txt
    expect_lines -0 -0 2.5
    expect_ok apply scan --data zeros.txt --exclusive
    expect_lines 0 -0 -0
}

run_tests
