#!/usr/bin/env bash
# Whatever stops a run, the saved cases stay whole and --resume completes it.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

SLOW_RUN=(run scan --plugin "$FAULTY_CPU" --rung 'cpu/dawdles,cpu/sound' --size 1..2048 --samples 3
    --no-charts --out run)

expect_each_case_once() {
    expect_equal "$(cells run n rung status | tr '\n' ' ')" \
        "$(for ((n = 1; n <= 2048; n *= 2)); do printf '%s cpu/dawdles ok %s cpu/sound ok ' $n $n; done)"
    expect_equal "$(grep -c '"aggregate_name":"median"' run/benchmark.json)" 24
}

wait_for_rows() {
    local tries
    for ((tries = 0; tries < 3000; tries++)); do
        [ -f run/results.csv ] && [ "$(wc -l <run/results.csv)" -gt "$1" ] && return
        sleep 0.01
    done
    die "the run saved nothing"
}

test_ctrl_c() {
    local status=0
    "$RUNGS" "${SLOW_RUN[@]}" >stdout 2>stderr &
    wait_for_rows 2
    kill -INT $!
    wait $! || status=$?
    expect_equal $status 130
    expect_in stderr 'rungs run --resume --out run'
    cp run/results.csv before.csv
    expect_ok run --resume --out run
    cmp -n "$(wc -c <before.csv)" before.csv run/results.csv
    expect_each_case_once
}

test_kill_at_random_moments() {
    RANDOM=7
    for _ in 1 2 3 4 5 6 7 8; do
        "$RUNGS" "${SLOW_RUN[@]}" --resume >stdout 2>stderr &
        sleep "0.$((RANDOM % 2))$((RANDOM % 10))"
        kill -KILL $! 2>/dev/null || true
        wait $! 2>/dev/null || true
    done
    expect_ok "${SLOW_RUN[@]}" --resume
    expect_each_case_once
}

test_a_half_saved_case_is_done_again() {
    expect_ok "${SLOW_RUN[@]}"
    truncate -s -40 run/results.csv
    expect_ok run --resume --out run
    expect_each_case_once
}

# A limit on file size stands in for a full disk, which a test cannot make without privileges.
test_a_failed_write_loses_nothing() {
    local status=0
    (ulimit -f 2 && "$RUNGS" "${SLOW_RUN[@]}" 2>stderr >/dev/null) || status=$?
    expect_equal $status 2
    expect_in stderr 'cannot write run/results.csv'
    expect_equal "$(tail -c 2 run/results.csv | od -An -c | tr -d ' ')" '\r\n'
    expect_ok run --resume --out run
    expect_each_case_once
}

test_two_runs_cannot_share_a_folder() {
    "$RUNGS" "${SLOW_RUN[@]}" >/dev/null 2>&1 &
    wait_for_rows 0
    kill -STOP $!
    expect_rejected 'another run is writing to run' "${SLOW_RUN[@]}"
    expect_rejected 'another run is writing to run' run --resume --out run
    kill -CONT $!
    wait $!
    expect_each_case_once
}

test_nothing_is_overwritten_or_mixed() {
    local small=(run scan --plugin "$FAULTY_CPU" --rung cpu/sound --no-charts)
    expect_ok "${small[@]}" --size 8,16 --out run
    cp run/results.csv before.csv
    expect_rejected 'never overwritten' "${small[@]}" --size 8,16 --out run
    expect_rejected 'other cases, rungs or data' "${small[@]}" --size 32 --out run --resume
    cmp before.csv run/results.csv
    sed -i 2d run/results.csv
    expect_rejected 'was edited' run --resume --out run
    mkdir mine && touch mine/notes.txt
    expect_rejected 'not empty' "${small[@]}" --size 8 --out mine
    expect_rejected 'is a file, not a folder' "${small[@]}" --size 8 --out before.csv/run
    expect_rejected 'cannot make the folder' "${small[@]}" --size 8 --out /proc/rungs
    expect_rejected 'no run to resume' run --resume --out mine
}

test_options_that_choose_no_work_keep_the_saved_cases() {
    expect_ok run scan --rung cpu/scalar --size 8,16 --samples 3 --out run
    rm -rf run/charts
    truncate -s -40 run/results.csv
    expect_ok run --resume --out run --no-charts
    expect_cells run "n status" '8 ok' '16 ok'
    [ ! -e run/charts ] || die "it drew the charts"
    expect_rejected 'no run to resume' run --resume --out mistyped --no-charts
}

test_finishing_with_other_code_is_pointed_out() {
    expect_ok run scan --rung cpu/scalar --size 8,16 --samples 3 --no-charts --out run
    truncate -s -40 run/results.csv
    expect_ok run --resume --out run --dry-run
    expect_not_in stderr 'was begun by'
    sed -i 's/^commit: .*/commit: 0123abc/' run/machine.txt
    expect_ok run --resume --out run
    expect_in stderr 'run was begun by commit 0123abc'
    expect_cells run "n status" '8 ok' '16 ok'
}

test_a_dry_run_lists_only_what_is_left() {
    local small=(run scan --rung cpu/scalar --size '8,16,32' --samples 3 --no-charts --out run)
    expect_ok "${small[@]}" --resume --dry-run
    expect_match stdout '^3 cases, about .* in all$'
    [ ! -e run ] || die "a dry run made the folder"
    expect_ok "${small[@]}"
    truncate -s -40 run/results.csv
    cp run/results.csv before.csv
    expect_ok run --resume --out run --dry-run
    expect_match stdout 'n=32: 1 to time'
    expect_match stdout '^1 case, about .*; 2 already saved$'
    expect_not_in stdout 'n=16'
    cmp before.csv run/results.csv
    expect_rejected 'other cases, rungs or data' "${small[@]}" --seed 2 --resume --dry-run
}

run_tests
