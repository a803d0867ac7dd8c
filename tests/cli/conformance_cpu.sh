#!/usr/bin/env bash
# Every CPU rung passes `rungs check`, with each instruction set.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

expect_all_right() {
    expect_ok check --rung 'cpu/*' "$@"
    expect_match stdout '^[1-9][0-9]* passed, 0 failed'
}

# Buffers of exact size let a sanitizer see stray reads; it makes the full set too slow.
if grep -qa __asan_init "$RUNGS"; then
    test_quick_cases_without_guards() { expect_all_right --preset quick --no-guards; }
else
    test_every_case() { expect_all_right; }
fi

test_narrower_instruction_sets() {
    RUNGS_ISA=avx2 expect_all_right --preset quick
    RUNGS_ISA=plain expect_all_right --preset quick
}

run_tests
