#!/usr/bin/env bash
# The CUDA labs build with their solutions, which pass where there is a GPU.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/labs.bash
. "$(dirname "$0")/labs.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

grep -q '^CMAKE_CUDA_ARCHITECTURES' "$RUNGS_BUILD/CMakeCache.txt" || skip "this build has no CUDA"

# Speed is no part of the test, so the goals go, and the labs can share the card.
grade_solution() {
    cp -r "$LABS/$1" "$1"
    sed -i '/reach/d; s/--size 2^24/--size 2^20/' "$1/lab.txt"
    "$RUNGS" grade --lab "$1" "$1/solution" --student "$1" --timeout 60 --out "$1.marks" >"$1.log" 2>&1 || true
}

grade_swapped_operands() {
    sed 's/combine(totals\[blockIdx.x\], x\[i\])/combine(x[i], totals[blockIdx.x])/' \
        "$LABS/mit-scan/solution/scan.cu" >swapped.cu
    cp -r "$LABS/mit-scan" untimed
    sed -i '/^timed/,$d' untimed/lab.txt
    "$RUNGS" grade --lab untimed swapped.cu --timeout 60 --out swapped.marks >swapped.log 2>&1 || true
}

test_the_solutions() {
    local labs=(cis565 mit-scan mit-rle mit-mandelbrot) lab wanted='not run'
    ! has_gpu || wanted=passed
    for lab in "${labs[@]}"; do
        grade_solution "$lab" &
    done
    [ "$wanted" != passed ] || grade_swapped_operands
    wait
    cat ./*.log
    for lab in "${labs[@]}"; do
        expect_marks "$lab.marks" 'student verdict' "$lab|$wanted"
    done
    expect_marks cis565.marks 'cpu-scan.points cpu-compact.points cpu-compact-with-scan.points' '5|5|5'
    [ "$wanted" = passed ] || return 0
    expect_marks cis565.marks speed.scope end-to-end
    expect_marks mit-scan.marks speed.scope kernel
    expect_in mit-scan.log gpu/cub
    expect_marks swapped.marks 'sums.points operand-order.points' '25|0'
}

run_tests
