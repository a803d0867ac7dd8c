#!/usr/bin/env bash
# run --offset, and the survey's random cases.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

# drawn ARGUMENT...: the cases of a survey, one a line.
drawn() { "$RUNGS" run --preset survey --dry-run "$@" 2>/dev/null | sed -n 's/: [0-9]* to time.*//p'; }

test_each_buffer_gets_its_own_offset_and_the_ceiling_is_still_measured() {
    before_loop mine.c 'if ((uintptr_t)call->scan.in % 256 != 4 || (uintptr_t)call->scan.out % 256 != 12) abort();'
    expect_status 1 run --plugin mine.c --rung cpu/mine,cpu/ceiling --threads 1 --size 1000 --samples 3 \
        --offset 0,1,out:3+in:1 --out run --no-charts
    expect_cells run "offset rung status" '0 cpu/mine crashed' '0 cpu/ceiling ok' \
        '1 cpu/mine crashed' '1 cpu/ceiling ok' 'in:1+out:3 cpu/mine ok' 'in:1+out:3 cpu/ceiling ok'
    expect_rejected "did you mean out" run scan --offset ot:1
    expect_rejected 'the limit is 255' run scan --offset in:256
}

test_a_seed_gives_the_same_cases_whatever_else_is_surveyed() {
    drawn --seed 7 >all
    expect_equal "$(wc -l <all)" $((12 * $(problems | wc -l)))
    expect_equal "$(drawn --seed 7 histogram)" "$(grep '^histogram ' all)"
    drawn --seed 8 | sort - all | uniq -d >both
    [ ! -s both ] || die "two seeds share $(head -n 1 both)"
    expect_rejected '--cases is for --preset survey' run scan --cases 3
}

test_the_space_is_covered_and_half_of_the_cases_are_large() {
    drawn scan --cases 400 >cases
    for word in op={sum,min,max,affine} type={u32,i32,u64,i64,f32,f64} exclusive \
        data={uniform,zipf,keep:,runs:,image,extremes} offset=in: offset=out: +scratch:; do
        expect_in cases "$word"
    done
    drawn reduce --cases 40 --type u32 --op sum | grep -oE ' n=[0-9]+' | cut -d= -f2 >sizes
    expect_equal "$(awk '4 * $1 >= 2^28' sizes | wc -l)" 20
    expect_equal "$(awk '$1 % 32 == 0' sizes)" ""
}

test_a_row_is_enough_to_run_its_case_again() {
    local problem data seed n offset type bins range channels note bytes
    expect_ok run histogram --preset survey --seed 5 --cases 3 --size 1000..9000 --rung cpu/tuned \
        --samples 3 --out survey --no-charts
    expect_in survey/machine.txt 'preset: survey'
    local columns=(problem data seed n offset type bins range channels bytes note)
    cells survey "${columns[@]}" >rows
    expect_equal "$(wc -l <rows)" 3
    while read -r problem data seed n offset type bins range channels bytes note; do
        rm -rf again
        expect_ok run "$problem" --data "$data" --seed "$seed" --size "$n" --offset "$offset" --type "$type" \
            --bins "$bins" --range "${range#\'}" --channels "$channels" --rung cpu/tuned --out again --no-charts
        expect_equal "$(cells again offset bytes note)" "$offset $bytes $note"
    done <rows
}

test_a_plugin_and_its_own_problem_are_surveyed() {
    expect_ok new --problem axpy axpy.c
    expect_ok run --preset survey --plugin axpy.c --cases 4 --size 100..5000 --a 1..9 --rung cpu/loop \
        --samples 3 --out run --no-charts
    expect_equal "$(cells run problem status | uniq -c | xargs)" "4 axpy ok"
    [ "$(cells run offset | sort -u | wc -l)" -gt 1 ] || die "the offsets are all alike"
}

test_too_many_cases_are_refused() {
    expect_rejected 'more than 200000 cases' run histogram --dry-run --data uniform \
        --bins "$(seq -s, 1000)" --size "$(seq -s, 1000)"
}

run_tests
