#!/usr/bin/env bash
# `rungs run`: what it crosses, what it records, and what it refuses.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

quick_run() { expect_ok run "$@" --samples 3 --no-charts -o run; }

test_the_record_and_the_table() {
    quick_run scan --size 2^12 --rung cpu/scalar,cpu/tuned,cpu/ceiling
    expect_match stdout 'rung +time +GB/s +ceiling +vs scalar +vs CUB'
    expect_match stdout 'cpu/scalar .* 1\.00x'
    expect_match stderr '^\[1/1\] about [0-9]+ s left'
    expect_cells run "rung role op type exclusive data n cache scope status samples bytes" \
        'cpu/scalar rung sum u32 0 uniform 4096 cold kernel ok 3 32768' \
        'cpu/tuned rung sum u32 0 uniform 4096 cold kernel ok 3 32768' \
        'cpu/ceiling ceiling sum u32 0 uniform 4096 cold kernel ok 3 32768'
    cells run min_s q1_s median_s q3_s bytes gb_per_s of_ceiling | awk '
        { ratio = $5 / $3 / 1e9 / $6; median[NR] = $3; share[NR] = $7 }
        !($1 > 0 && $1 <= $2 && $2 <= $3 && $3 <= $4 && ratio > 0.999 && ratio < 1.001) { bad = 1 }
        END { ratio = median[3] / median[1] / share[1]; exit bad || ratio < 0.99 || ratio > 1.01 }'
    expect_in run/machine.txt 'format: 1'
    expect_in run/machine.txt "command: rungs run scan --size '2^12'"
}

test_lists_are_crossed() {
    quick_run scan --rung cpu/scalar,cpu/openmp --size 5 --threads 1..2 --cache cold,warm
    expect_cells run "cache rung threads" 'cold cpu/scalar ' 'cold cpu/openmp 1' 'cold cpu/openmp 2' \
        'warm cpu/scalar ' 'warm cpu/openmp 1' 'warm cpu/openmp 2'
}

test_combinations_that_make_no_sense_are_left_out_and_named() {
    quick_run scan --rung cpu/scalar --size 5 --op sum,max --type u32,u64
    expect_cells run "op type" 'sum u32' 'sum u64' 'max u32'
    expect_in stderr 'scan --op max does not take --type u64'
}

test_tune_keeps_one_row_for_each_rung() {
    quick_run scan --rung cpu/openmp --size 1000 --threads 1,2,3 --tune
    expect_match <(cells run rung threads status) '^cpu/openmp [123] ok$'
    expect_equal "$(cells run rung | wc -l)" 1
}

test_dry_run_writes_nothing() {
    expect_ok run scan --size 2^10..2^12 --dry-run --out run
    expect_match stdout '^3 cases, about '
    [ ! -e run ] || die "it made the folder"
}

test_every_preset_plans() {
    local preset
    for preset in quick full headline; do
        expect_ok run --preset $preset --dry-run
        expect_match stdout '^[1-9][0-9]* cases'
    done
}

# AddressSanitizer cannot start under a limit on address space.
grep -qa __asan_init "$RUNGS" || test_the_large_checks_are_planned_and_then_skipped_for_memory() {
    ulimit -v 1500000
    expect_status 1 check --large --rung cpu/scalar
    expect_match stdout '^0 passed, 0 failed, [1-9][0-9]* skipped'
}

test_a_file_has_its_own_length_unless_cut_or_repeated() {
    seq 10 >'=ten, "values".txt'
    quick_run scan --rung cpu/scalar --data '=ten, "values".txt' --size 4,10,25
    expect_cells run "n note" "4 the file's 10 values cut to 4" '10 ' \
        "25 the file's 10 values repeated to 25"
    expect_in run/results.csv "\"'=ten, \"\"values\"\".txt\""
}

test_a_case_too_large_is_skipped_with_the_figures() {
    quick_run scan --rung cpu/scalar --size 2^39,8
    expect_cells run "n status" '549755813888 skipped' '8 ok'
    expect_match stdout 'needs 8.00 TiB of host memory, and [0-9.]+ [GMT]iB is free'
}

test_the_library_s_variables_change_nothing() {
    BENCHMARK_FILTER=none BENCHMARK_LIST_TESTS=true BENCHMARK_OUT=stray.json \
        BENCHMARK_REPORT_AGGREGATES_ONLY=true quick_run scan --rung cpu/scalar --size 1000
    expect_match <(cells run min_s) '^[1-9]|^0\.0*[1-9]'
    [ ! -e stray.json ] || die "BENCHMARK_OUT was obeyed"
}

test_without_a_gpu_its_rungs_are_skipped_and_that_is_said_once() {
    CUDA_VISIBLE_DEVICES='' quick_run scan --rung 'cpu/scalar,gpu/*' --size 8,16
    expect_equal "$(cells run rung status | grep -vc 'gpu/.* skipped')" 2
    expect_match run/machine.txt '^gpu: none \(.+\)'
    expect_equal "$(grep -c 'GPU rungs' stderr)" 1
}

test_bad_usage() {
    expect_rejected "unknown command 'rnu'; did you mean run?" rnu
    expect_rejected "unknown problem 'scna'; did you mean scan?" run scna
    expect_rejected 'did you mean cpu/scalar?' run scan --rung cpu/scaler
    expect_rejected 'did you mean --size?' run scan --sise 4
    expect_rejected 'did you mean uniform?' run scan --data unifrom
    expect_rejected 'did you mean affine?' run scan --op afine
    expect_rejected 'did you mean quick?' run scan --preset quik
    expect_rejected 'did you mean warm?' run scan --cache worm
    expect_rejected 'missing.npy: no such file' run scan --data missing.npy
    expect_rejected 'too large' run scan --size 2^50
    expect_rejected 'too large' run scan --size 1e30
    expect_rejected 'not a whole number' run scan --size -5
    expect_rejected 'P from 0 to 100' run compact --data keep:101
    expect_rejected "no rung offers --threads '0'" run scan --threads 0
    expect_rejected '--bins is not a parameter of scan' run scan --bins 4
    expect_rejected '--bins must be from 1 to 65536' run histogram --bins 16,65537
    expect_rejected 'lo below hi' run histogram --range 5:5
    expect_rejected 'whole numbers' run histogram --range 0.5:9
    expect_rejected 'does not take --type u64' run scan --op max --type u64
    expect_rejected '--size needs a value' run scan --size
    expect_rejected "--tune takes 0, 1 or no value, not 'off'" run scan --tune=off
    expect_rejected '--timeout' run scan --timeout soon
    expect_rejected 'for files' run scan --column 2
    expect_equal "$(ls)" "$(printf 'stderr\nstdout')"
}

test_every_command_has_help_with_examples() {
    local name names
    expect_ok --help
    mapfile -t names < <(awk '/^  [a-z]+ /{ print $1 }' stdout)
    for name in "${names[@]}"; do
        expect_ok "$name" --help
        expect_match stdout "^examples:"
        expect_in stdout "rungs $name "
    done
}

test_list() {
    expect_ok list
    expect_in stdout 'keep:P'
    expect_ok list scan
    expect_match stdout 'cpu/tuned +[A-Za-z]'
    expect_in stdout '--threads 1-256'
    RUNGS_ISA=plain expect_ok list scan
    ! grep -q cpu/avx2 stdout || expect_in stdout 'cannot run here'
}

test_no_option_is_ignored_in_silence() {
    seq 9 >nine.txt
    expect_rejected 'takes no --data' run mandelbrot --data nine.txt
    expect_ok run --data nine.txt --dry-run
    expect_in stdout 'scan '
    expect_not_in stdout mandelbrot
    expect_rejected '--column is for files' list --column 2
    expect_ok run scan --rung cpu/scalar --threads 2 --dry-run
    expect_in stderr '--threads changes nothing'
    expect_ok run scan --rung cpu/scalar,cpu/openmp --threads 2 --dry-run
    expect_not_in stderr 'changes nothing'
}

test_an_empty_outcome_is_explained() {
    expect_rejected 'narrows those of --preset headline' run scan --preset headline --rung cpu/scalar
    expect_status 1 run scan --rung cpu/scalar --size 2^39 --out run
    expect_not_in stderr '0 charts'
}

test_a_closed_stream_is_not_printed_into_the_results() {
    local status=0
    "$RUNGS" run scan --rung cpu/scalar --size 8 --no-charts --out run >&- 2>&- || status=$?
    expect_equal $status 2
    expect_cells run "rung status" 'cpu/scalar ok'
}

run_tests
