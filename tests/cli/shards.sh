#!/usr/bin/env bash
# --shard and rungs merge.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

SWEEP=(run scan compact --rung 'cpu/scalar,cpu/tuned,cpu/ceiling' --size 2^4..2^7 --samples 3 --no-charts)

# in_shards N ARGUMENT...: into part-1 to part-N.
in_shards() {
    local i
    for ((i = 1; i <= $1; i++)); do expect_ok "${@:2}" --shard "$i/$1" --out "part-$i"; done
}

test_merged_shards_are_the_unsplit_run() {
    expect_ok "${SWEEP[@]}" --label v1 --out whole
    in_shards 3 "${SWEEP[@]}" --label v1
    expect_equal "$(for i in 1 2 3; do cells part-$i problem data n | sort -u; done | sort | uniq -d)" ''
    expect_ok merge part-3 part-1 part-2 --out merged
    expect_equal "$(cells merged problem data n rung samples)" "$(cells whole problem data n rung samples)"
    expect_equal "$(head -1 merged/results.csv)" "$(head -1 whole/results.csv)"
    cmp whole/ladder.csv merged/ladder.csv
    expect_equal "$(grep -E '^(plan|rows|label):' merged/machine.txt | sort)" \
        "$(grep -E '^(plan|rows|label):' whole/machine.txt | sort)"
    expect_not_in merged/machine.txt shard
    expect_equal "$(grep -c _median merged/benchmark.json)" "$(grep -c _median whole/benchmark.json)"
    expect_ok compare whole merged
    expect_in stdout '0 failed, 0 missing'
    expect_rejected 'never overwritten' merge part-* --out merged
}

test_shards_are_balanced_and_alike_on_every_node() {
    local plan=(run scan --rung 'cpu/*' --threads all --size '2^20,2^21,2^22,2^22-1,2^23,2^28' --data uniform --dry-run)
    expect_ok "${plan[@]}" --shard 1/3
    expect_equal "$(grep -o 'n=[^ :]*' stdout)" 'n=2^28'
    expect_ok "${plan[@]}" --shard 2/3
    taskset -c "$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)" \
        "$RUNGS" "${plan[@]}" --shard 2/3 >one-core
    expect_equal "$(grep -o 'n=[^ :]*' one-core)" "$(grep -o 'n=[^ :]*' stdout)"
}

test_an_empty_shard_is_fine() {
    in_shards 3 run scan --rung cpu/scalar --size 8 --data uniform --samples 3
    expect_ok merge part-* --out merged
    expect_cells merged 'rung n' 'cpu/scalar 8'
}

test_missing_and_unfinished_shards_are_named() {
    in_shards 4 "${SWEEP[@]}"
    expect_status 2 merge part-2 part-4 --out merged
    expect_in stderr 'shard 1/4 is missing'
    expect_in stderr 'shard 3/4 is missing'
    expect_status 2 merge part-1 part-9 --out merged
    expect_in stderr 'shards 2/4 to 4/4 are missing'
    expect_in stderr 'part-9 holds no results'
    head -n -3 part-2/results.csv >kept && mv kept part-2/results.csv
    expect_status 2 merge part-* --out merged
    expect_in stderr 'shard 2/4 in part-2 is unfinished'
    [ ! -e merged ] || die "it merged all the same"
    expect_status 1 merge part-* --partial --out partial
    expect_status 2 compare partial partial --fail-if-slower 5%
    expect_rejected "shard '2/4'" "${SWEEP[@]}" --shard 3/4 --resume --out part-2
    SLURM_JOB_ID=8 expect_ok run --resume --out part-2
    expect_match part-2/machine.txt '^slurm_job: .*8'
    expect_ok merge part-* --out merged
}

test_nothing_is_mixed_silently() {
    in_shards 2 "${SWEEP[@]}"
    cp part-2/machine.txt honest
    local key
    for key in cpu cpu_cores gpu commit; do
        sed "s/^$key: .*/$key: other/" honest >part-2/machine.txt
        expect_rejected "differ in $key" merge part-1 part-2 --out merged
    done
    expect_ok merge part-1 part-2 --mix --out merged
    expect_in stderr 'differ in commit'
    expect_match merged/machine.txt '^commit: .*; other$'
    expect_ok "${SWEEP[@]}" --seed 2 --shard 2/2 --out other
    expect_rejected 'different plans' merge part-1 other --out mixed
    expect_rejected 'given twice' merge part-1 ./part-1/ --out mixed
    expect_rejected 'is a file' merge part-1/results.csv --out mixed
    sed -i '2s/,ok,/,,/' part-2/results.csv
    cp honest part-2/machine.txt
    expect_rejected 'row 2 of part-2/results.csv' merge part-1 part-2 --out mixed
}

test_sweeps_of_other_sizes_and_columns_make_one_curve() {
    expect_ok run scan --rung cpu/scalar --size 8 --data uniform --no-charts --out small
    expect_ok run scan --plugin "$FAULTY_CPU" --rung cpu/bad_at_one_setting --size 16 --data uniform --no-charts --out wide
    expect_ok merge small wide --mix --out both
    expect_cells both 'n flavour samples' '8  21' '16 good 21'
    expect_match both/machine.txt '^knob_columns: .*flavour'
    expect_equal "$(cut -d, -f2 both/ladder.csv | xargs)" 'rung cpu/scalar cpu/bad_at_one_setting'
}

test_repeats_are_pooled_whoever_won_their_races() {
    local i
    for i in 1 2 3; do
        expect_ok run scan --rung cpu/tuned,cpu/ceiling --threads 1,2 --size 64 --data uniform --samples 3 --no-charts --out $i
        sed -i -E "/cpu.ceiling/ s/,$(cells $i method | grep . | sed -n 1p),/,won-$i,/" $i/results.csv
    done
    expect_ok merge 1 2 --out two
    expect_ok merge two 3 --out three
    expect_cells three 'rung threads samples' 'cpu/tuned 1 9' 'cpu/tuned 2 9' 'cpu/ceiling 1 9' 'cpu/ceiling 2 9'
    local medians
    medians=$(for i in 1 2 3; do cells $i median_s | sed -n 1p; done | sort -g)
    expect_equal "$(cells three repeats_s | sed -n 1p | tr ' ' '\n' | sort -g)" "$medians"
    expect_equal "$(cells three median_s | sed -n 1p)" "$(sed -n 2p <<<"$medians")"
    expect_equal "$(cells three samples_s | wc -w)" 36
    sed -i '2s/,ok,/,wrong,/' 3/results.csv
    expect_status 1 merge 1 2 3 --out failed
    expect_cells failed status wrong ok ok ok
}

test_a_check_in_shards() {
    local check=(check scan --preset quick --rung cpu/scalar --op sum --type u32)
    expect_ok "${check[@]}" --out whole
    in_shards 2 "${check[@]}"
    truncate -s -60 part-1/checks.csv
    expect_status 2 merge part-* --out merged
    expect_ok check --resume --out part-1
    expect_ok merge part-* --out merged
    cmp whole/checks.csv merged/checks.csv
    expect_rejected overlap merge whole part-* --out twice
    sed -i '2s/,ok,/,wrong,/' part-2/checks.csv
    expect_status 1 merge part-* --out failed
    expect_status 1 check --resume --out part-2
}

test_grading_in_shards() {
    local grade=(grade scan a.c b.c c.c --preset quick --size 1000)
    echo 'int x = ;' | tee a.c >c.c
    expect_ok new scan b.c
    expect_status 1 "${grade[@]}" --shard 1/2 --out part-1
    expect_ok "${grade[@]}" --shard 2/2 --out part-2
    sed -i '$d' part-1/grades.csv
    expect_status 2 merge part-* --out merged
    expect_status 1 grade --resume --out part-1
    expect_in stdout '1 more were already marked'
    expect_status 1 merge part-* --out merged
    cp merged/grades.csv results.csv
    expect_cells . 'file verdict' 'a.c not built' 'b.c passed' 'c.c not built'
    expect_ok "${grade[@]}" --shard 4/4
    expect_equal "$(wc -l <grades-4-of-4.csv)" 1
    echo >>c.c
    expect_rejected 'other cases' grade --resume --out part-1
}

# Its millions of cells take minutes under AddressSanitizer.
grep -qa __asan_init "$RUNGS" || test_1000_shards_of_100_rows() {
    expect_ok run scan --rung cpu/scalar --size 8 --data uniform --no-charts --shard 1/1000 --out first
    mkdir part-{1..1000}
    awk -F, -v OFS=, '
        FILENAME ~ /machine/ { if (!/^(shard|shard_cases|rows):/) facts = facts $0 "\n"; next }
        FNR == 1 { header = $0; next }
        {
            for (shard = 1; shard <= 1000; shard++) {
                table = "part-" shard "/results.csv"; about = "part-" shard "/machine.txt"
                printf "%sshard: %d/1000\nrows: 100\n", facts, shard >about
                print header >table
                for (i = 0; i < 100; i++) { $6 = 100 * shard + i; print >table }
                close(table); close(about)
            }
        }' first/machine.txt first/results.csv
    expect_ok merge part-* --out merged
    expect_in stdout '100000 rows from 1000 folders'
    cut -d, -f6 merged/results.csv | tail -n +2 | cmp - <(seq 100 100099)
}

test_bad_usage() {
    local typed
    for typed in 0/2 3/2 2 1/0 a/b 1/2/3 -1/2; do expect_rejected 'takes I/N' run scan --shard "$typed"; done
    expect_rejected 'folders and --out' merge a b
    expect_rejected 'no results in a' merge a b --out c
}

run_tests
