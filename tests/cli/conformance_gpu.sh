#!/usr/bin/env bash
# Every GPU rung passes `rungs check`, and a faulty one cannot take the others down.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

has_gpu || skip "there is no GPU to run on"

test_every_case() {
    expect_ok check --rung 'gpu/*'
    expect_match stdout '^[1-9][0-9]* passed, 0 failed'
}

test_cards_with_less_shared_memory() {
    RUNGS_SHARED_KB=64 expect_ok check --rung gpu/tuned
    RUNGS_SHARED_KB=100 expect_ok check --rung gpu/tuned
}

test_faulty_kernels() {
    expect_status 1 run scan --plugin "$RUNGS_BUILD/tests/faulty/faulty_gpu.so" --size 100 --timeout 1 \
        --rung gpu/past_the_end,gpu/poisons_context,gpu/spins,gpu/z_sound --out run --no-charts
    expect_cells run "rung status" 'gpu/past_the_end wrong' 'gpu/poisons_context crashed' \
        'gpu/spins timeout' 'gpu/z_sound ok'
}

test_a_kernel_that_hangs_does_not_disturb_the_next_submission() {
    expect_ok new scan sound.cu
    # Bounded, so that a failing test cannot hold the card.
    sed '/elem before = identity/i for (long long t = clock64(); clock64() - t < 8000000000;) {}' \
        sound.cu >hangs.cu
    expect_status 1 grade scan hangs.cu sound.cu --timeout 2 --preset quick --size 2^17 -o ./results.csv
    expect_cells . 'file verdict' 'hangs.cu timeout' 'sound.cu passed'
}

run_tests
