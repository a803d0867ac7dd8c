#!/usr/bin/env bash
# The checker catches each deliberately faulty rung, and says what is wrong.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

# caught RUNG TEXT OPTION...
caught() {
    local rung=$1 message=$2
    shift 2
    expect_status 1 check scan --plugin "$FAULTY_CPU" --rung "cpu/$rung" --data ramp:1000 --size 100 \
        --op sum --exclusive=0 "$@"
    expect_in stdout "$message"
}

caught_on_uniform() {
    local rung=$1 pattern=$2
    shift 2
    expect_status 1 check scan --plugin "$FAULTY_CPU" --rung "cpu/$rung" --data uniform \
        --exclusive=0 "$@"
    expect_match stdout "$pattern"
}

test_a_sound_rung_passes() {
    expect_ok check scan --preset quick --plugin "$FAULTY_CPU" --rung cpu/sound
    expect_match stdout '^[1-9][0-9]* passed, 0 failed'
}

test_wrong_values_name_the_index_and_both_values() {
    caught off_by_one 'out[1]: expected 1, found 0'
    caught unwritten_tail 'out[96]: expected 4656, found'
    expect_in stdout '(never written)'
    caught trusts_scratch 'out[0]: expected 0, found'
}

test_stray_writes() {
    caught past_the_end 'wrote past the end of out, at byte 400 of 400'
    caught copies_past_the_end 'wrote past the end of out, at byte 400 of 400'
    caught before_the_start 'wrote before the start of out, at byte -4'
    caught past_the_scratch 'wrote past the end of its scratch, at byte 8 of 8'
    caught changes_input 'changed its input at in[50]'
}

test_large_buffers_are_staggered_unless_a_memory_checker_watches() {
    expect_ok run scan --plugin "$FAULTY_CPU" --rung cpu/needs_stagger --size 2^20 --out run --no-charts
    expect_cells run "rung status" 'cpu/needs_stagger ok'
    caught_on_uniform needs_stagger 'returned an error' --op sum --size 2^20 --no-guards
}

test_affine_tells_swapped_from_missed() {
    caught_on_uniform swapped 'out\[1\]: expected \(.*operands look swapped' --op affine --size 2
    caught_on_uniform misses_one 'out\[40\].*elements look missed' --op affine --size 100
    caught_on_uniform only_multipliers 'out\[0\].*\(never written\)' --op affine --size 1
}

test_floats() {
    caught_on_uniform not_a_number 'out\[99\]: expected .*, found -?nan' --op sum --type f32 --size 100
    caught_on_uniform loses_a_tile 'expected [0-9.e+]+ \+-[0-9.]+, found' --op sum --type f32 --size 2^24
    caught_on_uniform wobbles 'changed from one call to the next' --op sum --type f32 --size 1000 \
        --repeat 2 --same-bits
}

test_the_standard_cases_find_what_one_plain_call_does_not() {
    expect_status 1 check scan --preset quick --plugin "$FAULTY_CPU" --rung cpu/needs_alignment
    expect_in stdout 'offset=1'
    caught bad_at_one_setting 'flavour=bad'
    caught_on_uniform remembers 'call 2, after right answers' --op sum --size 100 --repeat 3
}

test_errors_crashes_and_hangs() {
    caught reports_error 'returned an error: an argument is not valid'
    caught crashes 'died of signal 11'
    caught exits 'exited early with status 0'
    caught hangs 'a call took more than 0.3 s' --timeout 0.3
}

test_a_sweep_goes_on_and_times_only_what_was_right() {
    expect_status 1 run scan --plugin "$FAULTY_CPU" --size 100,200 --timeout 1 --out run --no-charts \
        --rung cpu/changes_input,cpu/crashes,cpu/hangs,cpu/only_at_first,cpu/sound
    local verdicts=('cpu/changes_input wrong ' 'cpu/crashes crashed ' 'cpu/hangs timeout '
        'cpu/only_at_first wrong ' 'cpu/sound ok 21')
    expect_cells run "rung status samples" "${verdicts[@]}" "${verdicts[@]}"
    expect_equal "$(cells run median_s | grep -c .)" 2
    expect_in run/benchmark.json scan/cpu/sound
    expect_not_in run/benchmark.json scan/cpu/only_at_first
}

test_a_race_does_not_hide_a_wrong_setting() {
    expect_status 1 run scan --plugin "$FAULTY_CPU" --rung cpu/bad_at_one_setting --size 100 --tune \
        --out run --no-charts
    expect_cells run "flavour status" 'bad wrong'
}

test_a_rung_that_keeps_crashing_is_dropped() {
    expect_status 1 run scan --plugin "$FAULTY_CPU" --rung cpu/crashes --size 1..16 --out run --no-charts
    expect_cells run status crashed crashed crashed skipped skipped
}

test_apply_prints_no_wrong_answer() {
    expect_status 1 apply scan --plugin "$FAULTY_CPU" --rung cpu/off_by_one --data small
    expect_equal "$(cat stdout)" ""
    expect_in stderr 'cpu/off_by_one wrong: out[0]'
}

test_checking_a_cpu_plugin_does_not_mention_the_gpu() {
    expect_ok new scan mine.c
    expect_ok check --plugin mine.c --size 8
    expect_not_in stderr GPU
}

test_a_check_that_skips_everything_says_so() {
    expect_status 1 check scan --rung cpu/scalar --size 2^40
    expect_match stdout '^0 passed, 0 failed, [1-9]'
    expect_in stderr 'nothing was checked'
    expect_ok check scan --rung cpu/scalar --size 8,2^40
    expect_not_in stderr 'nothing was checked'
}

test_same_bits_needs_calls_to_compare() {
    expect_rejected 'needs --repeat 2 or more' check scan --size 8 --same-bits
}

run_tests
