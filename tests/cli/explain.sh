#!/usr/bin/env bash
# Each trace ends in the reference's answer, and its counts follow the formulas.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

section() { sed -n "/^$1:/,/^[A-Z]/{/^$1:/p;/^ /p}" stdout | sed "s/^$1://" | xargs; }

# values COUNT MODULUS [SHIFT]: the same scrambled numbers on every run.
values() { seq "$1" | awk -v m="$2" -v s="${3:-0}" '{ print int($1 * $1 * 7.3) % m + s }' | paste -sd,; }

# reference PROBLEM VALUES OPTION...: what `apply` prints, having checked it.
reference() {
    tr , '\n' <<<"$2" | "$RUNGS" apply "$1" --data - --rung cpu/scalar "${@:3}" 2>/dev/null | xargs
}

# expect_result ANSWER ARGUMENT...
expect_result() {
    expect_ok explain "${@:2}"
    expect_equal "$(section Result)" "${1:-nothing}"
    [ "$(wc -L <stdout)" -le 80 ] || die "a line is wider than 80 columns"
}

# expect_cost TEXT ARGUMENT...
expect_cost() {
    expect_ok explain "${@:2}"
    [[ " $(section Cost)" == *" $1"* ]] || die "explain ${*:2} should cost $1"
}

LENGTHS=(1 2 3 8 13 32)

test_scans_match_the_reference() {
    local n kind list answer rung
    for n in "${LENGTHS[@]}"; do
        for kind in --exclusive=0 --exclusive=1 --op=max; do
            list=$(values "$n" 1000 "$([ "$kind" = --op=max ] && echo 0 || echo -300)")
            answer=$(reference scan "$list" "$kind")
            for rung in cpu/scalar gpu/{naive,work-efficient,shared,shared-padded,warp-shuffle,look-back}; do
                expect_result "$answer" scan --rung "$rung" --values "$list" "$kind"
            done
            expect_result "$answer" scan --rung gpu/look-back --tile 1 --values "$list" "$kind"
        done
    done
}

test_reductions_match_the_reference() {
    local n op list answer rung
    for n in "${LENGTHS[@]}"; do
        for op in sum max; do
            list=$(values "$n" 1000)
            answer=$(reference reduce "$list" --op "$op")
            for rung in cpu/scalar gpu/{naive,shared,warp-shuffle}; do
                expect_result "$answer" reduce --rung "$rung" --values "$list" --op "$op"
            done
        done
    done
}

test_counts_of_reductions_and_shuffles() {
    local rung
    for rung in gpu/{naive,shared,warp-shuffle}; do
        expect_cost '15 operations in 4 steps' reduce --rung "$rung" --values "$(values 16 9)"
    done
    # Five for each of four warps, five for their totals, and one for each lane past the first warp.
    expect_cost '37 operations in 5 steps' scan --rung gpu/warp-shuffle --values "$(values 16 9)"
    # A single warp is the naive scan.
    expect_cost '17 operations in 3 steps' scan --rung gpu/warp-shuffle --lanes 8
}

test_compaction_and_run_lengths_match_the_reference() {
    local list rung kept runs
    for list in 0 7 0,0,0 4,4,4,4,4 "$(values 13 3)" "$(values 32 2)" "$(values 32 200)"; do
        kept=$(reference compact "$list" --type u32)
        runs=$(reference rle-encode "$list")
        expect_result "$kept" compact --rung cpu/scan-scatter --values "$list"
        for rung in gpu/{naive,work-efficient,shared}; do
            expect_result "$kept" compact --rung "$rung" --values "$list"
            expect_result "$runs" rle-encode --rung "$rung" --values "$list"
            expect_result "${list//,/ }" rle-decode --rung "$rung" --values "$list"
        done
    done
    for rung in gpu/{naive,work-efficient,shared}; do
        expect_result '2 2 2 2 5 5' rle-decode --rung "$rung" --values 1,2,3,4,5,6 --lengths 0,4,0,0,2,0
        expect_result '' rle-decode --rung "$rung" --values 1,2 --lengths 0,0
    done
}

test_histograms_match_the_reference() {
    local n bins list answer rung
    for n in "${LENGTHS[@]}"; do
        for bins in 1 7 16; do
            list=$(values "$n" 20 -4)
            answer=$(reference histogram "$list" --type i32 --bins "$bins" --range -2:12 | sed 's/[0-9]*,//g')
            for rung in cpu/atomic cpu/openmp gpu/naive gpu/shared; do
                expect_result "$answer" histogram --rung "$rung" --values "$list" --bins "$bins" --range -2:12
            done
        done
    done
}

test_bdi_lines_match_the_reference() {
    local line start answer
    "$RUNGS" apply bdi-decode --data deltas --size 2048 --rung cpu/scalar -o lines.raw 2>/dev/null
    for line in 32 64; do
        start=0
        for answer in $("$RUNGS" apply bdi-encode --data lines.raw --format raw --line "$line" 2>/dev/null); do
            expect_result "$answer" bdi-encode --line "$line" \
                --values "$(od -An -v -tx8 -j "$start" -N "$line" lines.raw | xargs printf '0x%s\n' | paste -sd,)"
            start=$((start + line))
            echo "${answer%,*}" >>seen
        done
    done
    [ "$(sort -u seen | wc -l)" -ge 8 ] || die "too few encodings were tried"
    expect_result b4d1,20 bdi-encode --values "$(values 16 100 100000)"
}

test_scan_counts_follow_the_formulas() {
    local log n list
    for log in 2 3 4 5; do
        n=$((1 << log))
        list=$(values "$n" 9)
        expect_cost "$n operations in $n steps" scan --rung cpu/scalar --values "$list"
        expect_cost "$((n * log - n + 1)) operations in $log steps" scan --rung gpu/naive --values "$list"
        for rung in gpu/{work-efficient,shared,shared-padded}; do
            expect_cost "$((2 * n - 2)) operations in $((2 * log)) steps" scan --rung "$rung" --exclusive --values "$list"
            expect_cost "$((3 * n - 2)) operations in $((2 * log + 1)) steps" scan --rung "$rung" --values "$list"
        done
        expect_cost '0 extra passes' scan --rung gpu/shared-padded --values "$list"
        # n - 4 to total four tiles, n to scan them, and one for each post that is looked at.
        expect_cost "$((2 * n)) operations in 4 steps" scan --rung gpu/look-back --values "$list"
    done
}

test_bank_conflicts_and_tile_states() {
    # Spans 1 and 2 each put two lanes in a bank, for three accesses going up and four going down.
    expect_cost '14 extra passes' scan --rung gpu/shared
    expect_in stdout '2-way conflict'
    expect_cost '0 extra passes' scan --rung gpu/shared --banks 32
    expect_ok explain scan --rung gpu/look-back
    expect_match stdout 'prefix +total +nothing +total'
    expect_match stdout 'prefix +prefix +prefix +prefix'
}

test_other_counts_follow_the_formulas() {
    expect_cost '29 operations in 5 steps: 8 tests, 17 additions, 4 stores' compact --rung gpu/naive
    expect_cost '8 tests, 17 additions, 6 stores, 3 subtractions' rle-encode --rung gpu/naive
    # The longest run, or the fullest bin, sets the depth.
    expect_cost '14 operations in 12 steps' rle-decode --rung gpu/naive --values 1,2 --lengths 9,1
    expect_cost '8 operations in 8 steps. Threads lost 28 turns' histogram --rung gpu/naive --values 1,1,1,1,1,1,1,1
    expect_cost '4 operations in 1 step. Threads lost 0 turns' histogram --rung gpu/naive --values 0,1,2,3
    expect_cost '24 operations in 6 steps' histogram --rung cpu/openmp
    expect_in stdout 'lost 0'
}

test_ranges_show_what_each_cell_has_combined() {
    local rung
    expect_ok explain scan --rung gpu/naive --values 3,1,7,0 --ranges
    expect_match stdout '^ +0:0 +0:1 +1:2 +2:3$'
    for rung in gpu/{naive,work-efficient,shared,warp-shuffle,look-back}; do
        expect_ok explain scan --rung "$rung" --values 3,1,7,0,4 --ranges --exclusive
        expect_equal "$(grep -E '^ +(none|[0-9]+:)' stdout | tail -n 1 | xargs)" 'none 0:0 0:1 0:2 0:3'
    done
}

test_frames_and_pages() {
    expect_ok explain scan --rung gpu/naive -o frames
    expect_equal "$(cd frames && echo *)" 'step-01.svg step-02.svg step-03.svg step-04.svg'
    expect_in frames/step-04.svg '>25</text>'
    expect_not_in frames/step-01.svg '>25</text>'
    expect_ok explain scan --rung gpu/naive -o naive.svg
    cmp naive-04.svg frames/step-04.svg
    expect_ok explain scan --rung gpu/naive -o naive.html
    expect_equal "$(grep -c '^<svg' naive.html)" 4
}

test_banks_are_as_large_as_values() {
    expect_ok explain scan --rung gpu/shared -o frames
    expect_equal "$(sed -n 's/.*font-size="\([0-9]*\)".*>\(b3\|7\)<.*/\1/p' frames/step-03.svg | sort -u)" 26
    expect_in frames/step-03.svg '>b3<'
}

test_png_and_pdf() {
    echo kept >slides.pdf
    PATH=/nowhere "$RUNGS" explain reduce -o slides.pdf 2>stderr && die "no converter was needed"
    expect_in stderr 'apt install librsvg2-bin'
    expect_in slides.pdf kept
    command -v rsvg-convert >/dev/null || return 0
    expect_ok explain reduce -o slides.pdf
    expect_equal "$(head -c 5 slides.pdf)" %PDF-
    expect_ok explain reduce -o 'a b.png'
    expect_equal "$(echo ./*.png)" './a b-01.png ./a b-02.png ./a b-03.png ./a b-04.png'
    file 'a b-04.png' >stdout
    expect_in stdout 'PNG image data, 1920 x 1080'
}

test_values_may_be_pasted() {
    local list
    for list in '1, 2 ,3' '  1   2   3 ' "$(seq 3)"; do
        expect_result '1 3 6' scan --values "$list"
    done
    expect_rejected "'' is not a whole number" explain scan --values ' '
}

test_bad_usage() {
    expect_rejected 'it has gpu/naive, gpu/work-efficient' explain scan --rung gpu/tuned
    expect_rejected 'these do: scan, ' explain mandelbrot
    expect_rejected 'at most 32' explain scan --values "$(values 33 9)"
    expect_rejected "'1.5' is not a whole number" explain scan --values 1.5
    expect_rejected "'' is not a whole number" explain scan --values 1,,2
    expect_rejected 'from 0 to 255' explain rle-encode --values 256
    expect_rejected 'add up to 33' explain rle-decode --values 1,2 --lengths 32,1
    expect_rejected '2 --values and 1 --lengths' explain rle-decode --values 1,2 --lengths 3
    expect_rejected 'lo below hi' explain histogram --range 3:3
    expect_rejected 'does not fit' explain bdi-encode --values "$(values 32 9 70000)"
    expect_rejected 'does not apply' explain scan --bins 4
    expect_rejected 'FILE.png, FILE.svg or a folder' explain scan -o steps.gif
    expect_rejected 'a power of two' explain scan --rung gpu/warp-shuffle --lanes 3
    expect_rejected 'at most 4 values' explain reduce --rung gpu/warp-shuffle --lanes 2
    expect_rejected 'does not apply' explain reduce --exclusive
}

run_tests
