#!/usr/bin/env bash
# --segments, and the two problems that it shapes.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

lines() { printf '%s\n' "${@:2}" >"$1"; }

# lengths SHAPE SIZE OPTION...: the length of each segment, as a sum of ones.
lengths() {
    lines one.txt 1
    expect_ok apply segmented-reduce --data one.txt --size "$2" --segments "$1" --rung cpu/scalar "${@:3}"
}

# The number of segments, of elements and of empty segments, and the greatest length.
census() { awk '{ sum += $1; empty += !$1; if ($1 > most) most = $1 } END { print NR, sum, empty, most }' stdout; }

test_answers_for_a_file_of_offsets() {
    lines values.txt 3 1 7 0 4 1
    lines offsets.txt 0 0 2 2 5 6 6
    local case=(--data values.txt --segments offsets.txt --rung cpu/tuned)
    expect_ok apply segmented-reduce "${case[@]}"
    expect_lines 0 4 0 11 1 0
    expect_ok apply segmented-reduce "${case[@]}" --op min --offset-type u64
    expect_lines 4294967295 1 4294967295 0 1 4294967295
    expect_ok apply segmented-scan "${case[@]}"
    expect_lines 3 4 7 7 11 1
    expect_ok apply segmented-scan "${case[@]}" --exclusive
    expect_lines 0 3 0 7 7 0
}

test_only_a_sum_within_a_segment_is_said_to_overflow() {
    lines values.txt 4000000000 4000000000 4000000000
    expect_ok apply segmented-reduce --data values.txt --type u32 --segments even:1 --rung cpu/tuned
    expect_not_in stderr overflow
    lines offsets.txt 0 1 3
    expect_ok apply segmented-reduce --data values.txt --type u32 --segments offsets.txt --rung cpu/tuned
    expect_in stderr 'sums overflow u32'
}

test_bad_offsets_are_named() {
    lines values.txt 3 1 7 0
    local case=(apply segmented-reduce --data values.txt --segments)
    lines falls.txt 0 3 2 4
    expect_rejected 'the offsets fall, from 3 to 2 at value number 3' "${case[@]}" falls.txt
    lines past.txt 0 2 5
    expect_rejected 'the offsets end at 5, past the 4 elements' "${case[@]}" past.txt
    lines short.txt 0 2 3
    expect_rejected 'short of the 4 elements' "${case[@]}" short.txt
    lines late.txt 1 4
    expect_rejected 'the first offset is 1' "${case[@]}" late.txt
    lines negative.txt 0 -2 4
    expect_rejected negative.txt "${case[@]}" negative.txt
    expect_rejected missing.txt "${case[@]}" missing.txt
    expect_rejected 'write even:L, geometric:L, skewed:L or a file' "${case[@]}" evan:4
    expect_rejected 'a mean length L from 0.001' "${case[@]}" even:0
    expect_rejected 'use u64' run segmented-scan --size 2^32 --offset-type u32
}

test_each_shape_is_as_described() {
    local count sum empty most
    lengths even:4 10
    expect_lines 4 4 2
    lengths even:0.5 2
    expect_lines 0 1 0 1
    lengths geometric:10 20000
    read -r count sum empty most < <(census)
    expect_equal "$count $sum $empty $((most > 40 && most < 200))" "2000 20000 0 1"
    lengths skewed:10 20000
    read -r count sum empty most < <(census)
    expect_equal "$count $sum $((empty > 340 && empty < 460)) $((most > 200))" "2000 20000 1 1"
    mv stdout first
    lengths skewed:10 20000 --seed 2
    ! cmp -s stdout first || die "the seed changes nothing"
}

test_explanations_match_the_reference() {
    local problem offsets answer rung values=3,1,7,0,4,1,6,3,2,5,8,9,2,6,5,3,5,8,9,7
    tr , '\n' <<<"$values" >values.txt
    for problem in segmented-reduce segmented-scan; do
        for offsets in 0,20 0,0,0,1,1,17,20,20 0,2,4,6,8,10,12,14,16,18,19,20; do
            tr , '\n' <<<"$offsets" >offsets.txt
            expect_ok apply $problem --data values.txt --segments offsets.txt --rung cpu/scalar
            answer=$(xargs <stdout)
            for rung in {thread,warp,block}-per-segment merge-path; do
                expect_ok explain $problem --rung "gpu/$rung" --values $values --offsets $offsets
                expect_equal "$(sed -n '/^Result:/,/^Cost:/p' stdout | sed '$d' | xargs)" "Result: $answer"
            done
        done
    done
    expect_ok explain segmented-reduce --rung gpu/thread-per-segment
    expect_match stdout '^Cost: .* 7 steps'
    expect_ok explain segmented-reduce --rung gpu/merge-path -o path.html
    expect_in path.html 'merged into one path of 16 steps'
    expect_rejected 'fall, from 2 to 1' explain segmented-scan --values 1,2 --offsets 0,2,1,2
    expect_rejected 'end at 2' explain segmented-scan --values 1,2 --offsets 0,3
}

run_tests
