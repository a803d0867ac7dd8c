#!/usr/bin/env bash
# The man page and the completion, both of which follow the program's --help.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/shipping.bash
. "$(dirname "$0")/shipping.bash"

needs groff
install_and_move

test_the_man_page_has_every_command_and_option() {
    local command option
    succeeds groff -man -ww -Tascii -P-cbou -rLL=200n "$PREFIX/share/man/man1/rungs.1"
    expect_equal "$(cat stderr)" ''
    expect_in stdout 'rungs - checks and times'
    for command in $("$RUNGS" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        sed -n "/^   rungs $command /,/Examples:/p" stdout >section
        expect_in section Examples:
        for option in $("$RUNGS" "$command" --help | grep -oE '^  (-., )?--[-a-z]+' | tr -d ,); do
            expect_in section "$option"
        done
    done
    expect_in stdout "rungs run scan --size 2^10..2^28 --rung 'gpu/*'"
}

# offered WORD...: the completions of the last word.
offered() {
    # shellcheck source=packaging/completion.bash
    . "$PREFIX/share/bash-completion/completions/rungs"
    COMP_WORDS=("$PREFIX/bin/rungs" "$@") COMP_CWORD=$#
    _rungs
    echo "${COMPREPLY[*]}"
}

test_completion() {
    touch zipped.npy
    expect_equal "$(offered r)" 'run report'
    expect_equal "$(offered run rle)" 'rle-encode rle-decode'
    expect_equal "$(offered run --tune sc)" scan
    expect_equal "$(offered run --res)" --resume
    expect_equal "$(offered apply --outp)" --output
    expect_equal "$(offered run scan --rung cpu/tuned,cpu/sca)" cpu/tuned,cpu/scalar
    expect_equal "$(offered run compact --rung = cpu/scan)" cpu/scan-scatter
    expect_equal "$(offered run --data zip)" 'zipf zipped.npy'
    expect_equal "$(offered plot --problem hi)" histogram
    expect_equal "$(offered submit --shards 4 gr)" grade
    expect_equal "$(offered submit --sb)" --sbatch
    expect_equal "$(offered submit --shards 4 run --prec)" --precision
    expect_equal "$(offered submit --shards 4 grade histo)" histogram
}

test_file_names_are_left_to_bash() {
    expect_equal "$(offered run --out sc)" ''
    expect_equal "$(offered plot sc)" ''
    expect_equal "$(offered grade scan sc)" ''
}

run_tests
