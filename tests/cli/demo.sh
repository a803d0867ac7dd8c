#!/usr/bin/env bash
# `demo`, live and replayed, piped and in a terminal.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

SMALL=(--size 4096 --rung 'cpu/scalar,cpu/tuned')

expect_plain_and_narrow() {
    ! LC_ALL=C grep -q '[^ -~]' stdout || die "the output is not plain text"
    [ "$(wc -L <stdout)" -le 80 ] || die "a line is wider than 80 columns"
}

# A run from a machine with a GPU, whose rungs this build need not have.
make_recording() {
    mkdir tape
    printf 'format: 1\ndate: 2026-01-02T03:04:05Z\ncpu: Some CPU\ngpu: Some GPU\n' >tape/machine.txt
    cat >tape/results.csv <<'END'
problem,rung,data,seed,n,op,type,status,detail,median_s,bytes
scan,gpu/first,ramp:9,1,4,sum,u32,ok,,4,1e9
scan,gpu/broken,ramp:9,1,4,sum,u32,wrong,out[1] is off,,1e9
scan,gpu/second,ramp:9,1,4,sum,u32,ok,,1,1e9
scan,gpu/ceiling,ramp:9,1,4,sum,u32,ok,,0.5,1e9
END
    printf 'problem,rung,idea,work,depth,source\nscan,gpu/first,An \033[31midea.,n,1,/etc/passwd\n' >tape/ladder.csv
}

test_every_problem_has_a_demo() {
    local problem
    for problem in $(problems); do
        expect_ok demo "$problem" --size 1024 --source --rung 'cpu/*'
        expect_match stdout '^  passed in '
        expect_equal "$(grep -c '^  | #if' stdout)" "$(grep -c '^  | #endif' stdout)"
        expect_match stdout '^  #[#.]*[|>] .* of ceiling$'
        expect_plain_and_narrow
    done
}

test_what_each_rung_shows() {
    expect_ok demo scan "${SMALL[@]}" --data ramp:9999
    expect_in stdout 'One loop carries a running total'
    expect_in stdout 'work n, depth n'
    expect_equal "$(grep -c '^  in  *0 1 2 .* 4094 4095$' stdout)" 2
    expect_equal "$(grep -c '^  out  *0 1 3 6 .* 8386560$' stdout)" 2
    expect_in stdout 'x the speed of cpu/scalar'
    expect_not_in stdout 'rungs_status'
    expect_ok demo scan "${SMALL[@]}" --source
    expect_in stdout 'static rungs_status run('
    expect_not_in stdout RUNGS_REGISTER
}

test_source_from_another_editor() {
    command -v "${CC:-cc}" >/dev/null || return 0
    expect_ok new scan mine.c
    printf '//x%s\n' "$(printf '\xc3\xa9%.0s' {1..60})" >>mine.c
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' mine.c
    expect_ok demo --plugin mine.c --rung cpu/mine --size 100 --source
    expect_match stdout '^    A scan to start from'
    expect_not_in stdout '.?'
    iconv -f UTF-8 -t UTF-8 stdout >/dev/null
}

test_a_wrong_rung_gets_no_bar() {
    expect_status 1 demo scan --size 100 --plugin "$FAULTY_CPU" --rung cpu/off_by_one,cpu/sound
    expect_match stdout '^  FAILED, wrong: out\['
    expect_match stdout '^cpu/off_by_one +FAILED$'
    expect_equal "$(grep -c '^  passed' stdout)" 1
}

test_steps_wait_for_input() {
    printf '\nq\n' | expect_ok demo scan "${SMALL[@]}" --step
    expect_in stdout cpu/scalar
    expect_not_in stdout cpu/tuned
    expect_ok demo scan "${SMALL[@]}" --step </dev/null
    expect_in stdout cpu/tuned
}

test_colour_only_in_a_terminal_that_wants_it() {
    local command
    command=$(printf '%q ' "$RUNGS" demo scan --size 100 --rung cpu/scalar)
    TERM=xterm NO_COLOR='' script -qec "$command" /dev/null >stdout </dev/null
    expect_match stdout $'\033\\[1;32m  passed'
    TERM=xterm NO_COLOR=1 script -qec "$command" /dev/null >stdout </dev/null
    expect_in stdout '  passed'
    ! grep -qE $'\033\\[[0-9;]*m' stdout || die "NO_COLOR was ignored"
}

test_a_replay_shows_what_was_recorded() {
    make_recording
    expect_status 1 demo scan --replay tape --source
    expect_in stdout 'RECORDED, not live: measured 2026-01-02 on Some GPU and Some CPU.'
    expect_in stdout recomputed
    expect_match stdout '^  out +0 1 3 6$'
    expect_in stdout 'idea.'
    expect_in stdout 'FAILED, wrong: out[1] is off'
    expect_in stdout '4.00x the speed of gpu/first'
    expect_match stdout '^  #{20}\.{20}\|  1.00 GB/s, 50% of ceiling'
    expect_not_in stdout root:
    expect_plain_and_narrow
    expect_ok demo --replay tape scan --rung gpu/second
    expect_not_in stdout gpu/first
}

test_a_recording_carries_its_rungs_ideas() {
    expect_ok run scan --preset demo --size 100 --plugin "$FAULTY_CPU" --rung cpu/scalar,cpu/sound \
        --samples 3 --no-charts --out tape
    expect_ok demo scan --replay=tape --source
    expect_in tape/ladder.csv 'scan,cpu/sound,'
    expect_in stdout 'One loop carries a running total'
    expect_in stdout 'static rungs_status run('
    expect_in stdout 'There is no ceiling'
}

test_the_shipped_recording() {
    if compgen -G "$SOURCE_ROOT/results/*/demo/results.csv" >/dev/null; then
        expect_ok demo scan --replay
        expect_in stdout 'GPU, recorded on'
        expect_in stdout 'kernel time, op sum, type u32.'
        expect_plain_and_narrow
    else
        expect_rejected 'this build has no recording' demo scan --replay
    fi
}

test_source_shows_a_header_that_rungs_share() {
    make_recording
    sed -i 's,/etc/passwd,gpu/histogram/naive.cu,; $a scan,gpu/second,Pad.,n,1,gpu/histogram/bin-owner.cu' tape/ladder.csv
    expect_ok demo scan --replay tape --source --rung gpu/first,gpu/second
    expect_in stdout __syncthreads
    expect_equal "$(grep '^  gpu/histogram/samples' stdout)" \
        $'  gpu/histogram/samples.cuh\n  gpu/histogram/samples.cuh, as above'
    expect_plain_and_narrow
}

test_changes_from_the_rung_below() {
    expect_ok demo scan --size 100 --rung cpu/scalar,cpu/openmp --source
    sed -n 's/^  |//p' stdout >whole
    expect_ok demo scan --size 100 --rung cpu/scalar,cpu/openmp --changes
    expect_equal "$(grep Since stdout)" '  Since cpu/scan/scalar.c, + is new and - is gone.'
    expect_match stdout '^\+ \| #pragma omp'
    expect_match stdout '^- \| '
    expect_equal "$(grep -c '^  | static rungs_status run(' stdout)" 2
    sed -n 's/^[ +] |//p' stdout | cmp - whole
    expect_plain_and_narrow
    PATH=/nowhere "$RUNGS" demo scan --size 100 --rung cpu/scalar,cpu/openmp --changes >stdout
    expect_in stdout 'this needs diff'
    sed -n 's/^  |//p' stdout | cmp - whole
}

test_bad_usage() {
    make_recording
    expect_rejected 'one problem' demo
    expect_rejected 'one problem' demo scan tape
    expect_rejected 'make 2' demo scan --size 10,20
    expect_rejected 'holds no run of compact' demo compact --replay tape
    expect_rejected 'missing' demo scan --replay missing
    expect_rejected 'no such rung' demo scan --replay tape --rung cpu/scalar
    expect_rejected '--size cannot change' demo scan --replay tape --size 10
}

run_tests
