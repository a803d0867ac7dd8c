#!/usr/bin/env bash
# FPC and C-Pack through `rungs apply`, and the report's choice among the codecs.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"

# Version 1's streams of `--data patterns --size 3000`, with the codec for an extension.
FIXTURE=$SOURCE_ROOT/tests/fixtures/patterns-v1

# line WORD...: a line that starts with these words and ends with zeros, as raw bytes.
line() {
    local words=("$@") i shift
    for ((i = 0; i < 16; i++)); do
        for shift in 0 8 16 24; do
            printf '%b' "\x$(printf %02x $((${words[i]:-0} >> shift & 255)))"
        done
    done
}

test_encoders_print_the_bits_of_each_line() {
    {
        line
        line 0 0 0 5 -100 0x1234 0x12340000 0x0005fffb 0x7a7a7a7a 0x12345678
        line 0 0x12345678 0xab 0x12345678 0x123456ff 0x1234ffff 0x1234 0x12345678
        line 0x{1..8}{1,2}345678
    } >lines.bin
    expect_ok apply fpc-encode --data lines.bin
    expect_lines 12 133 225 560
    expect_ok apply cpack-encode --data lines.bin
    expect_lines 32 224 150 544
    # Packed, the last is stored raw: 5 + 7 + (0 + 7 + 5 + 16) words.
    expect_in stderr '1.60 as packed; zeros 25%, coded 50%, raw 25%'
}

test_the_streams_of_version_1_are_still_written_and_read() {
    for codec in fpc cpack; do
        expect_ok apply $codec-encode --data patterns --size 3000 --packed -o new.$codec
        cmp new.$codec "$FIXTURE.$codec"
        expect_ok apply $codec-decode --data patterns --size 3000 -o original.bin
        expect_ok apply $codec-decode --data "$FIXTURE.$codec" --packed -o decoded.bin
        cmp original.bin decoded.bin
    done
}

test_a_file_survives_the_round_trip() {
    head -c 10007 "$RUNGS" >before.bin
    for codec in fpc cpack; do
        expect_ok apply $codec-encode --data before.bin --packed -o stream.$codec
        expect_ok apply $codec-decode --data stream.$codec --packed -o after.bin
        cmp before.bin after.bin
    done
}

test_a_damaged_stream_or_another_codec_s_is_refused() {
    for codec in fpc cpack; do
        head -c -4 "$FIXTURE.$codec" >cut.$codec
        { head -c 200 "$FIXTURE.$codec" && printf X && tail -c +202 "$FIXTURE.$codec"; } >changed.$codec
        for name in cut changed; do
            expect_rejected damaged apply $codec-decode --data $name.$codec --packed -o out.bin
            [ ! -e out.bin ] || die "$name.$codec left an output"
        done
    done
    expect_rejected 'stream of FPC' apply fpc-decode --data "$FIXTURE.cpack" --packed
    expect_rejected 'stream of BDI' apply bdi-decode --data "$FIXTURE.fpc" --packed
}

# decoder CODEC DATA RATIO GB/S: its rows on 10^9 bytes, beside a ceiling of 2,000 GB/s.
decoder() {
    LC_ALL=C awk -v codec="$1" -v data="$2" -v ratio="$3" -v speed="$4" '
        function row(rung, role, t) {
            printf "%s-decode,gpu/%s,%s,%s,1000000000,cold,kernel,,,,,ok,,15,%g,%g,%g,%g,%.0f,B,,,%s\r\n",
                   codec, rung, role, data, t, t, t, t, bytes, "ratio " ratio " as packed"
        }
        BEGIN {
            bytes = 1e9 + 1e9 / ratio
            row("naive", "rung", 1); row("tuned", "rung", 1 / speed); row("ceiling", "ceiling", bytes / 2e12)
        }' >>run/results.csv
}

test_the_report_chooses_a_codec_or_none() {
    SYNTHETIC_HEADER+=,note start_run run
    decoder bdi heap 2 1200 && decoder fpc heap 4 600 && decoder cpack heap 3 500
    decoder bdi close 2.5 1200 && decoder fpc close 2.6 600
    decoder bdi noise 0.99 990 && decoder fpc noise 1.05 900
    decoder bdi alone 2 1000
    expect_ok report run
    expect_match run/report.html \
        'For heap .*use fpc: its ratio is 4.00×.* 600 GB/s, 60% of a copy.*bdi decodes 2.00× as fast'
    expect_match run/report.html 'For close .*use bdi: its ratio is 2.50×.* 120% of a copy'
    expect_match run/report.html 'For noise .*use none: the best ratio is only 1.05×, with fpc'
    expect_not_in run/report.html 'For alone'
}

test_a_run_of_the_decoders_on_a_file_has_the_chart() {
    head -c 65536 /dev/zero | tr '\0' x >letters.bin
    expect_ok run bdi-decode fpc-decode cpack-decode --data letters.bin,uniform --size 2^16 \
        --rung cpu/tuned --samples 3 --no-charts -o run
    expect_ok report run
    expect_match run/report.html 'For letters.bin [^<]*use bdi: its ratio is 7.2'
    expect_match run/report.html 'For uniform [^<]*use none'
    command -v gnuplot >/dev/null || return 0
    expect_ok plot run --kind codecs --format svg
    expect_lines run/charts/codecs-choice.svg
    for name in '>bdi<' '>fpc<' '>cpack<' letters.bin uniform; do
        expect_in run/charts/codecs-choice.svg "$name"
    done
}

run_tests
