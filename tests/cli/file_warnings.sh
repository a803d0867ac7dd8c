#!/usr/bin/env bash
# Files that are read, but perhaps not as their owner meant, and results with a stray quote.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

expect_one_warning() {
    expect_equal "$(grep -c -F -- "$1" stderr)" 1
}

test_every_command_says_once_that_it_found_no_header() {
    printf 'city,2024\na,3\nb,4\n' >cities.csv
    local line='cities.csv: no header was found, so line 1 is read as data; --header yes'
    expect_ok apply scan --data cities.csv
    expect_lines 2024 2027 2031
    expect_one_warning "$line"
    expect_ok list --data cities.csv
    expect_one_warning "$line"
    expect_ok check scan reduce --data cities.csv --type u32,f64 --rung cpu/scalar
    expect_one_warning "$line"
    expect_ok run scan --data cities.csv --type u32,f64 --rung cpu/scalar --samples 3 --no-charts --out run
    expect_one_warning "$line"
}

test_the_header_option_settles_it() {
    printf 'city,2024\na,3\nb,4\n' >cities.csv
    expect_ok apply scan --data cities.csv --header yes
    expect_lines 3 7
    expect_not_in stderr header
    expect_ok apply scan --data cities.csv --header no
    expect_lines 2024 2027 2031
    expect_not_in stderr header
    expect_rejected "unknown --header 'maybe'" list --data cities.csv --header maybe
    expect_rejected '--header is for files' check scan --header yes
    expect_rejected '--header is for tables' list --data cities.csv --format raw --header yes
}

test_skipped_rows_are_counted() {
    printf 'Sales\nx,\ncity,2024\na,3\n' >cities.csv
    expect_ok list --data cities.csv
    expect_one_warning 'line 3 is read as data (2 rows above it skipped)'
    expect_ok list --data cities.csv --header no
    expect_one_warning 'from line 3 (2 rows above it skipped)'
    expect_ok list --data cities.csv --header yes
    expect_one_warning 'line 3 is taken as the header (2 rows above it skipped)'
}

test_a_plain_list_needs_no_warning() {
    expect_ok list --data - < <(seq 5)
    expect_not_in stderr rungs
    expect_ok list --data - <<<'3, 1, 7'
    expect_not_in stderr rungs
}

test_another_format_under_a_raw_name() {
    seq 100 | gzip >packed.bin
    expect_ok list --data packed.bin
    expect_match stdout 'format +raw$'
    expect_one_warning 'packed.bin: it looks like gzip'
    expect_ok list --data packed.bin --format raw
    expect_not_in stderr gzip
    tar -cf archive.dat packed.bin
    expect_ok list --data archive.dat
    expect_one_warning 'looks like tar'
    printf 'PK\3\4\0' >arrays.raw
    expect_ok list --data arrays.raw
    expect_one_warning .npz
    expect_rejected .npz list --data arrays.raw --type u32
}

test_a_stray_quote_in_results_names_its_line() {
    expect_ok run scan --rung cpu/scalar --size 2^4..2^9 --samples 3 --no-charts --out sound
    local damage
    for damage in '3s/,/,"/' '3s/,/",/' '3s/,/,"/; 5s/,/,"/' '3s/,/,"/; 4s/,/",/' '3s/^/"/; 3q'; do
        rm -rf damaged
        cp -r sound damaged
        sed -i "$damage" damaged/results.csv
        expect_rejected 'results.csv: line 3 has a stray quote' compare sound damaged
    done
}

run_tests
