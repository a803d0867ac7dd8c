#!/usr/bin/env bash
# The sort as its users meet it: apply and explain.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

test_apply_prints_keys_or_keys_and_positions() {
    printf '%s\n' 30 7 30 2 7 >keys.txt
    expect_ok apply sort --data keys.txt
    expect_lines 2 7 7 30 30
    expect_ok apply sort --data keys.txt --values
    expect_lines 2,3 7,1 7,4 30,0 30,2
}

test_apply_orders_special_floats() {
    printf '%s\n' 1.5 nan 0 inf -0 -inf 0 >keys.txt
    expect_ok apply sort --data keys.txt --type f32 --values
    expect_lines -inf,5 0,2 -0,4 0,6 1.5,0 inf,3 nan,1
}

test_positions_must_fit_32_bits() {
    expect_rejected 'the most is 2^32' apply sort --data uniform --values --size 2^32+1
}

test_every_lesson_sorts() {
    local list lesson
    for list in 0 9,9,9 255,0,128,7,7,64 "$(seq 224 -7 7 | paste -sd,)"; do
        for lesson in gpu/{naive,work-efficient} 'cpu/scalar --bits 3' 'cpu/pthreads --bits 4 --parts 4' \
            'cpu/pthreads --bits 1 --parts 3'; do
            # shellcheck disable=SC2086
            expect_ok explain sort --values "$list" --rung $lesson
            expect_equal "$(sed -n '/^Result:/,/^Cost:/p' stdout | sed '$d; s/Result://' | xargs)" \
                "$(tr , '\n' <<<"$list" | sort -n | xargs)"
            [ "$(wc -L <stdout)" -le 80 ] || die "a line is wider than 80 columns"
        done
    done
}

test_a_pass_keeps_the_order_of_equal_digits() {
    expect_ok explain sort --values 3,2,1,0
    expect_match stdout 'out +\[2\] +\[0\] +\[3\] +\[1\]'
    expect_in stdout '24 operations in 6 steps'
    expect_ok explain sort --rung cpu/scalar --values 13,6,1,2
    expect_match stdout 'counts +\[0\] +\[2\] +\[2\] +\[0\]'
    expect_match stdout 'out +\[13\] +\[1\] +\[6\] +\[2\]'
    expect_rejected 'from 0 to 255' explain sort --values 256
    expect_rejected 'does not apply' explain sort --bits 2
}

run_tests
