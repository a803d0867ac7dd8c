#!/usr/bin/env bash
# The installed program does everything without a look at the source or build tree.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/shipping.bash
. "$(dirname "$0")/shipping.bash"

needs gnuplot strace
strace -o /dev/null true 2>/dev/null || skip "strace is not allowed here"
install_and_move

# installed ARGUMENT...: runs it, and follows every path that it and its children name.
installed() {
    succeeds strace -f --seccomp-bpf -e trace=%file -o paths \
        env PATH="$PREFIX/bin:$(dirname "$(command -v gnuplot)"):/usr/bin:/bin" rungs "$@"
    expect_in paths "\"$PREFIX/bin/rungs"
    expect_not_in paths "\"$SOURCE_ROOT/"
    expect_not_in paths "\"$RUNGS_BUILD/"
}

test_it_runs_plots_reports_and_replays() {
    installed run scan --rung cpu/scalar,cpu/tuned --size 4096 --samples 3 --no-charts --out run
    installed plot run --kind ladder --format svg
    expect_in run/charts/scan-ladder.svg cpu/tuned
    installed report run
    expect_in run/report.html image/svg
    installed demo scan --replay run --source
    expect_in stdout cpu/tuned
    expect_in stdout 'rungs_status run('
    if compgen -G "$SOURCE_ROOT/results/*/demo/results.csv" >/dev/null; then
        installed demo scan --replay
        expect_in stdout gpu/tuned
    fi
}

test_it_builds_a_plugin() {
    installed new scan mine.c
    installed apply scan --plugin mine.c --data - <<<'3 1 7'
    expect_lines 3 4 11
    expect_in paths plugin.so
}

test_no_text_file_names_either_tree() {
    expect_equal "$(grep -rIlF -e "$SOURCE_ROOT/" -e "$RUNGS_BUILD/" -e /gone "$PREFIX")" ''
    [ -s "$PREFIX/share/doc/rungs/docs/library/library.md" ] || die "the manual is missing"
}

run_tests
