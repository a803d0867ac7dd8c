#!/usr/bin/env bash
# No figure or verdict is spoilt unnoticed: by a stop, a fork, a throttled card or a busy machine.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

ONE_CASE=(--size 1000 --no-charts --out run)
ON_MOCK=(run scan --rung gpu/mock "${ONE_CASE[@]}")

use_mock_machine() { RUNGS=$RUNGS_BUILD/tests/faulty/rungs_on_mock; }

test_checking_nothing_is_no_pass() {
    local nothing=(scan --plugin "$FAULTY_CPU" --op max --size 10)
    expect_status 1 check "${nothing[@]}" --rung cpu/sound
    expect_in stderr 'nothing was checked'
    expect_status 1 run "${nothing[@]}" --rung cpu/sound,cpu/ceiling --no-charts --out run
    expect_in stderr 'nothing was checked'
    expect_status 1 run --resume --out run
    expect_ok run "${nothing[@]}" --rung cpu/sound,cpu/scalar --no-charts --out some
    expect_ok run "${nothing[@]}" --rung cpu/ceiling --no-charts --out ceiling
    local command status
    for command in check run; do
        status=0
        CUDA_VISIBLE_DEVICES='' "$RUNGS" $command scan --rung 'gpu/*' --size 10 >stdout 2>stderr || status=$?
        [ $status != 0 ] || die "$command passed without a GPU"
    done
}

test_forking_and_then_dying_is_a_crash() {
    before_loop sleeper.c 'if (!fork()) { sleep(30); _exit(0); } abort();'
    before_loop heir.c 'if (fork()) abort();'
    before_loop leaver.c 'if (!fork()) { sleep(30); _exit(0); } _exit(0);'
    expect_status 1 grade scan sleeper.c heir.c leaver.c --timeout 5 --preset quick --size 1000 -o results.csv
    expect_cells . verdict crashed crashed 'exited early'
}

# Stops the job for two seconds during the rung's Nth call of the timed size, and waits for it.
stop_during_call() {
    local signal=$1 call=$2
    shift 2
    before_loop mine.c "static int calls; if (call->scan.n == 777 \&\& ++calls == $call \&\& access(\"began\", F_OK)) \
        { fclose(fopen(\"began\", \"w\")); while (access(\"stopped\", F_OK)) usleep(1000); }"
    set -m
    "$RUNGS" "$@" --size 777 --timeout 1.5 >stdout 2>stderr &
    set +m
    while [ ! -e began ] && kill -0 $!; do sleep 0.01; done
    kill "-$signal" -- -$!
    sleep 2
    touch stopped
    kill -CONT -- -$!
    wait -f $! || die "it failed after being stopped"
}

test_stopped_time_is_neither_a_timeout_nor_a_sample() {
    stop_during_call STOP 4 run scan --plugin mine.c --rung cpu/mine --samples 5 --no-charts --out run
    expect_cells run 'status samples' 'ok 5'
    cells run samples_s | awk '{ for (i = 1; i <= NF; i++) if ($i > 1) exit 1 }' || die "the stop was timed"
}

test_ctrl_z_during_grading() {
    stop_during_call TSTP 2 grade scan mine.c --preset quick -o results.csv
    expect_cells . verdict passed
}

test_a_rung_that_stops_itself_still_times_out() {
    before_loop mine.c 'raise(SIGSTOP);'
    expect_status 1 run scan --plugin mine.c --rung cpu/mine --timeout 0.3 "${ONE_CASE[@]}"
    expect_cells run status timeout
}

test_a_throttled_sample_is_taken_again() {
    use_mock_machine
    MOCK_THROTTLED=2 expect_ok "${ON_MOCK[@]}" --samples 3
    expect_cells run 'samples_s throttle' '0.001 0.001 0.001 '
    expect_in run/results.csv 'taken again after throttling'
}

test_a_card_that_stays_throttled_is_timed_and_named() {
    use_mock_machine
    MOCK_THROTTLED=1000000 expect_ok "${ON_MOCK[@]}"
    expect_cells run 'samples median_s throttle' '21 1000 heat'
    expect_in stdout 'throttled: heat'
}

test_blocking_launches_are_noted_in_the_gpu_rows() {
    use_mock_machine
    CUDA_LAUNCH_BLOCKING=1 expect_ok "${ON_MOCK[@]}" --rung cpu/scalar
    expect_in stdout CUDA_LAUNCH_BLOCKING
    expect_equal "$(grep CUDA_LAUNCH_BLOCKING run/results.csv | cut -d, -f2)" gpu/mock
    rm -r run
    CUDA_LAUNCH_BLOCKING=0 expect_ok "${ON_MOCK[@]}"
    expect_not_in run/results.csv CUDA_LAUNCH_BLOCKING
}

test_shared_memory_is_counted_once() {
    use_mock_machine
    MOCK_SHARED=1 expect_ok "${ON_MOCK[@]}" --rung gpu/greedy
    expect_match stdout "gpu/greedy +skipped +needs .* shared memory"
}

test_device_chooses_among_the_allowed_cards() {
    use_mock_machine
    CUDA_VISIBLE_DEVICES=GPU-a,GPU-b expect_ok "${ON_MOCK[@]}" --device 1
    expect_in run/machine.txt 'gpu_uuid: GPU-b'
    CUDA_VISIBLE_DEVICES=4,5 expect_rejected 'allows 2 cards' check scan --device 2
    expect_rejected '--device' check scan --device first
}

test_a_device_that_is_not_there() {
    unset CUDA_VISIBLE_DEVICES
    expect_rejected '--device 999 cannot be used' check scan --size 1 --device 999
}

test_a_figure_far_above_the_ceiling_is_flagged() {
    use_mock_machine
    export MOCK_SLOW_CEILING=1
    local flag='suspect: far above the ceiling'
    expect_ok run scan --rung cpu/scalar,cpu/ceiling "${ONE_CASE[@]}"
    expect_match stdout "cpu/scalar .*$flag"
    expect_equal "$(grep "$flag" run/results.csv | cut -d, -f2)" cpu/scalar
    expect_ok compare run run
    expect_in stdout 'run has 1 suspect row'
    expect_ok new scan mine.c
    expect_status 1 grade scan mine.c --preset quick --size 1000 --target 80% -o results.csv
    expect_cells . 'target_met note' "no $flag"
    expect_in stdout "$flag"
}

test_a_problem_may_say_why_it_passes_the_ceiling() {
    use_mock_machine
    export MOCK_SLOW_CEILING=1
    expect_ok run bdi-sum --rung cpu/tuned,cpu/ceiling --data narrow --size 4096 \
        --no-charts --out run
    expect_not_in run/results.csv suspect
    expect_in run/results.csv 'passes the ceiling: '
}

test_sampling_to_a_precision() {
    use_mock_machine
    local scalar=(run scan --rung cpu/scalar --size 2^12 --no-charts)
    expect_ok "${ON_MOCK[@]}" --precision 1%
    expect_cells run 'samples note' '21 '
    expect_ok "${scalar[@]}" --samples 2 --precision 100% --out few
    [ "$(cells few samples)" -ge 6 ] || die "under five samples gave a precision"
    before_loop mine.c 'static unsigned calls; usleep(calls++ % 2 * 3000);'
    expect_ok run scan --plugin mine.c --rung cpu/mine --size 10 --samples 6 --precision 0.0001% \
        --time-limit 0.3 --no-charts --out limited
    expect_in stdout '--precision was not reached'
    [ "$(cells limited samples)" -lt 300 ] || die "it sampled past the time limit"
    expect_equal "$(cells limited samples_s | wc -w)" "$(cells limited samples)"
    expect_rejected 'a percentage' "${scalar[@]}" --precision 0.02
    expect_rejected 'not given' "${scalar[@]}" --time-limit 3
}

test_a_knob_keeps_a_name_that_became_an_option() {
    variation mine.c '/\.run = /i .knobs = {{"precision", "bits", "16,32", "32"}},'
    expect_ok run scan --plugin mine.c --rung cpu/mine --precision 16 "${ONE_CASE[@]}"
    expect_cells run 'precision status' '16 ok'
}

test_a_plugin_is_not_resumed_with_other_flags() {
    expect_ok new scan mine.c
    CFLAGS=-DFIRST expect_ok run scan --plugin mine.c --rung cpu/mine "${ONE_CASE[@]}"
    expect_match run/machine.txt '^plugin_compilers: .*-DFIRST'
    CFLAGS=-DSECOND expect_rejected -DSECOND run --resume --out run
    CFLAGS=-DFIRST expect_ok run --resume --out run
}

test_the_machine_is_recorded() {
    SLURM_JOB_ID=77 expect_ok run scan --rung cpu/scalar --label $'one\ncpu: two' "${ONE_CASE[@]}"
    expect_in run/machine.txt 'label: one?cpu: two'
    expect_in run/machine.txt "host: $(uname -n)"
    expect_in run/machine.txt 'slurm_job: 77'
    for key in numa cpu_governor load; do expect_match run/machine.txt "^$key: ."; done
}

run_tests
