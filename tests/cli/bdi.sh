#!/usr/bin/env bash
# BDI through `rungs apply`: sizes, ratios, and streams saved to files.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

# Version 1's stream of `--data deltas --size 3000`, which has every encoding.
FIXTURE=$SOURCE_ROOT/tests/fixtures/deltas-v1.bdi

test_every_encoding_has_its_size() {
    expect_ok apply bdi-encode --data deltas --size 2^14
    expect_equal "$(LC_ALL=C sort -u stdout | xargs)" \
        'b2d1,34 b4d1,20 b4d2,36 b8d1,16 b8d2,24 b8d4,40 raw,64 repeat8,8 zeros,1'
    expect_ok apply bdi-encode --data deltas --size 2^14 --line 32
    expect_equal "$(LC_ALL=C sort -u stdout | xargs)" \
        'b2d1,18 b4d1,12 b4d2,20 b8d1,12 b8d2,16 b8d4,24 raw,32 repeat8,8 zeros,1'
}

test_both_ratios_and_the_mix_are_reported() {
    # 32 lines of 20 bytes; packed, 5 + 7 + 32 * 6 words.
    expect_ok apply bdi-encode --data narrow --size 2048
    expect_in stderr 'ratio 3.20 by line sizes, 2.51 as packed; b4d1 100%'
}

test_a_file_is_taken_as_its_bytes() {
    printf '%s\n' 140000000000 140000000300 0 139999999999 >pointers.txt
    expect_ok apply bdi-encode --data pointers.txt --line 32
    expect_lines b8d2,16
    printf '\001\000\000\001\377\377\377\377\003' >words.bin
    expect_ok apply bdi-sum --data words.bin
    expect_lines 16777219
}

test_the_stream_of_version_1_is_still_written_and_read() {
    expect_ok apply bdi-encode --data deltas --size 3000 --packed -o new.bdi
    cmp new.bdi "$FIXTURE"
    expect_ok apply bdi-decode --data deltas --size 3000 -o original.bin
    expect_ok apply bdi-decode --data "$FIXTURE" --packed -o decoded.bin
    cmp original.bin decoded.bin
}

test_a_file_survives_the_round_trip() {
    head -c 10007 "$RUNGS" >before.bin
    expect_ok apply bdi-encode --data before.bin --line 32 --packed -o stream.bdi
    expect_ok apply bdi-decode --data stream.bdi --packed -o after.bin
    cmp before.bin after.bin
}

test_a_damaged_stream_is_refused() {
    head -c -4 "$FIXTURE" >cut.bdi
    head -c -1 "$FIXTURE" >ragged.bdi
    { head -c 200 "$FIXTURE" && printf X && tail -c +202 "$FIXTURE"; } >changed.bdi
    { printf 'RBDI\002' && tail -c +6 "$FIXTURE"; } >newer.bdi
    for name in cut ragged changed newer; do
        expect_rejected damaged apply bdi-decode --data $name.bdi --packed -o out.bin
        [ ! -e out.bin ] || die "$name.bdi left an output"
    done
    expect_rejected 'lines of 64' apply bdi-decode --data "$FIXTURE" --packed --line 32
    expect_rejected 'saved stream' apply bdi-decode --data narrow --packed
}

run_tests
