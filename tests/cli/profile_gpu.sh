#!/usr/bin/env bash
# On a card whose counters may be read, each planted fault is named, and no other is.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

has_gpu || skip "there is no GPU to run on"

counted=$(mktemp -d)
trap 'rm -rf "$counted"' EXIT
"$RUNGS" profile copy --plugin "$SOURCE_ROOT/tests/faulty/planted.cu" --size 2^24 --out "$counted/run" \
    2>"$counted/stderr" || die "profile failed: $(cat "$counted/stderr")"
! grep -E 'are forbidden|has no CUPTI|was not found' "$counted/stderr" || skip "there are no counters"
cp "$counted/run/counters.csv" "$counted/results.csv"

# expect_faults RUNG FAULTS: all that its sentence names.
expect_faults() {
    expect_equal "$(grep "^copy,$1," "$counted/results.csv" | sed 's/.*It //' |
        grep -oE 'strided|bank conflicts|divergence|too few blocks' | xargs)" "$2"
}

test_each_fault_is_named_alone() {
    expect_faults gpu/a strided
    expect_faults gpu/b 'bank conflicts'
    expect_faults gpu/c divergence
    expect_faults gpu/d 'too few blocks'
    grep '^copy,gpu/plain,' "$counted/results.csv" >plain
    expect_in plain 'It runs at the speed of memory'
}

test_a_plain_copy_moves_its_bytes_once() {
    cells "$counted" rung dram_read_bytes dram_written_bytes launches | grep '^gpu/plain ' >stdout
    awk 'function near(bytes) { return bytes > 0.9 * 2^26 && bytes < 1.1 * 2^26 }
         { exit !(near($2) && near($3) && $4 == 1) }' stdout || die "it reads 2^26 bytes and writes them"
}

run_tests
