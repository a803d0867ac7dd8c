#!/usr/bin/env bash
# What is compiled for the GPU on first use: variants, a user's operator, and the examples. It is
# loaded on any machine, and run where there is a card.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

"$RUNGS" list scan | grep -q gpu/tuned || skip "this build has no CUDA"
NVCC=$(sed -n 's/^CMAKE_CUDA_COMPILER:[A-Z]*=//p' "$RUNGS_BUILD/CMakeCache.txt")

# These borrow from the program: a scan, and Thrust's memory.
test_the_variants_that_a_quick_build_lacks_are_compiled_and_loaded() {
    expect_ok build compact --type f64 --rung gpu/naive
    expect_ok build reduce --op sum --type u32 --rung gpu/thrust-cached
    ! has_gpu || expect_ok check compact --type f64 --rung gpu/naive --preset quick
}

test_an_operator_gets_the_tuned_rungs_and_cub() {
    local selection=(reduce --op "$SOURCE_ROOT/tests/operators/triangle_12.h" --rung 'gpu/tuned,gpu/cub')
    expect_ok build "${selection[@]}"
    has_gpu || return 0
    expect_ok check "${selection[@]}" --preset quick
    expect_match stdout 'gpu/cub +[1-9][0-9]* right'
}

test_the_examples_are_built() {
    expect_ok list --plugin "$SOURCE_ROOT/examples/saxpy.cu,$SOURCE_ROOT/examples/transpose"
    expect_in stdout 'cpu/scalar cpu/ceiling gpu/naive gpu/shared gpu/shared-padded'
    expect_not_in stderr warning
    ! has_gpu || expect_ok check --plugin "$SOURCE_ROOT/examples/saxpy.cu,$SOURCE_ROOT/examples/transpose"
}

# nvcc_that_meets CARD: an nvcc for which the machine's card is one that it does not know.
nvcc_that_meets() {
    cat >nvcc <<END
#!/bin/sh
echo "\$*" >>"$PWD/calls"
case "\$*" in *-arch=native*) echo "nvcc fatal   : Unsupported gpu architecture 'compute_$1'" >&2; exit 1;; esac
exec "$NVCC" "\$@"
END
    chmod +x nvcc
    export CUDACXX=$PWD/nvcc
}

test_a_plugin_falls_back_to_ptx_for_a_card_that_nvcc_does_not_know() {
    expect_ok new compact mine.cu
    nvcc_that_meets 990
    expect_ok list --plugin mine.cu
    expect_in stderr 'does not know the card (sm_990)'
    expect_in calls -arch=compute_
    nvcc_that_meets 20
    expect_rejected 'no longer supports the card (sm_20)' list --plugin mine.cu
}

run_tests
