#!/usr/bin/env bash
# The CUDA starters compile and load, and pass where there is a GPU.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

grep -q '^CMAKE_CUDA_ARCHITECTURES' "$RUNGS_BUILD/CMakeCache.txt" || skip "this build has no CUDA"

test_every_starter_compiles_and_loads() {
    local problem
    for problem in $(problems); do
        expect_ok new "$problem" "$problem.cu"
        if has_gpu; then
            expect_ok check --plugin "$problem.cu" --preset quick
            expect_match stdout "gpu/$problem +[1-9][0-9]* right"
        else
            expect_status 1 check --plugin "$problem.cu" --preset quick
            expect_in stderr "every rung was skipped"
        fi
        expect_not_in stderr "$problem.cu("
    done
}

test_shuffles_take_either_element_and_names_reach_no_shell() {
    # shellcheck disable=SC2016
    local file='$(touch pwned).cu'
    expect_ok new scan "$file"
    echo '__global__ void shift(elem *x) { *x = __shfl_up_sync(~0U, *x, 1); }' >>"$file"
    expect_ok list --plugin "$file"
    expect_in stdout touch-pwned
    [ ! -e pwned ] || die "a file's name was run"
}

run_tests
