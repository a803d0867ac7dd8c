#!/usr/bin/env bash
# Google Benchmark's own compare.py reads benchmark.json.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

TOOL=/usr/share/benchmark/compare.py
[ -e "$TOOL" ] || skip "libbenchmark-tools is not installed"
/usr/bin/python3 -c 'import scipy' 2>/dev/null || skip "python3-scipy is not installed"

test_it_matches_each_row_and_tests_the_samples() {
    for folder in before after; do
        expect_ok run scan --rung cpu/scalar,cpu/openmp --size 2^10,2^12 --samples 9 --no-charts \
            --out "$folder"
    done
    /usr/bin/python3 "$TOOL" --no-color benchmarks {before,after}/benchmark.json >stdout 2>stderr
    expect_equal "$(grep -c '_pvalue .*U Test, Repetitions: 9 vs 9' stdout)" 4
    expect_match stdout '^scan/cpu/scalar/.*n:4096.* [-+][0-9]+\.[0-9]{4} '
    expect_in stdout OVERALL_GEOMEAN
}

test_a_file_name_that_is_not_utf8_leaves_the_json_readable() {
    local name=$'\xff \xed\xa0\x80 \xe0\x80\x80 \xf0\x80\x80\x80 \xf4\x90\x80\x80 é.bin'
    printf abcd >"$name"
    expect_ok run histogram --data "$name" --rung cpu/scalar --samples 3 --no-charts --out run
    /usr/bin/python3 -c 'import json; json.load(open("run/benchmark.json", encoding="utf-8"))'
    expect_in run/benchmark.json é.bin
}

run_tests
