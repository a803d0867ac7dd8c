#!/usr/bin/env bash
# Users' files through the commands. tests/unit has the formats' details.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"

# 8 x 4 pixels of (200, 100, 50).
write_photo() {
    base64 -d >photo.jpg <<END
/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB
AQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQH/2wBDAQEBAQEBAQEBAQEBAQEBAQEBAQEB
AQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQH/wAARCAAEAAgDASIA
AhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAb/xAAUEAEAAAAAAAAAAAAAAAAAAAAA/8QAFAEB
AAAAAAAAAAAAAAAAAAAACf/EABQRAQAAAAAAAAAAAAAAAAAAAAD/2gAMAwEAAhEDEQA/AJ8AV5sH
/9k=
END
}

# (1, 2, 3) transparent, then (4, 5, 6) half so.
write_drawing() {
    base64 -d >drawing.png <<END
iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAEUlEQVR4nGNkZGJmYGZmbgAAANUA
kaVBWMMAAAAASUVORK5CYII=
END
}

test_list_shows_what_was_read() {
    printf 'Sales\n\nday;amount\nMon;0\nTue;0\nWed;-1,5\nThu;7\n' >sales.csv
    expect_ok list --data sales.csv
    expect_match stdout 'format +table$'
    expect_match stdout 'type +f64$'
    expect_match stdout 'shape +4$'
    expect_match stdout 'range +-1.5 to 7$'
    expect_match stdout 'zeros +50.0%'
    expect_match stdout 'mean run length +1.33$'
    expect_in stdout "column 2 (amount); separated by ';'; header on line 3; 1 title line skipped"
}

test_streams() {
    expect_ok apply scan --data - <<<'3, 1, 7'
    expect_lines 3 4 11
    expect_ok apply scan --data <(seq 3)
    expect_lines 1 3 6
    # Each type loads the stream again.
    expect_ok run scan --data - --type u32,f64 --rung cpu/scalar --preset quick --out a < <(seq 9)
    expect_cells a 'type n status' 'u32 9 ok' 'f64 9 ok'
    expect_ok run scan --data <(seq 9) --type u32,f64 --rung cpu/scalar --preset quick --out b
    expect_cells b 'type n status' 'u32 9 ok' 'f64 9 ok'
}

test_columns_and_pairs() {
    printf 'b,name,a\r\n1,x,2\r\n5,"y, z",3\r\n' >t.csv
    expect_rejected 't.csv: 2 columns hold numbers: 1 (b), 3 (a)' apply scan --data t.csv
    expect_ok apply scan --data t.csv --column a
    expect_lines 2 5
    expect_ok apply scan --data t.csv --column a,b --op affine
    expect_lines 2,1 6,8
    expect_rejected "'1,234' is ambiguous" apply scan --data - <<<'1,234'
    expect_ok apply scan --data - --decimal point <<<'1,234'
    expect_lines 1234
}

test_saved_answers_load_again() {
    seq 4 >list.txt
    for name in sums.npy sums.csv sums.bin; do
        expect_ok apply scan --data list.txt -o "$name"
        expect_ok apply scan --data "$name"
        expect_lines 1 4 10 20
    done
    expect_equal "$(od -An -tu4 sums.bin | xargs)" '1 3 6 10'
    expect_rejected 'cannot write sums.png' apply scan --data list.txt -o sums.png
    expect_rejected 'No such file' apply scan --data list.txt -o missing/sums.npy
    ln -s sums.csv link.csv
    expect_ok apply scan --data list.txt --exclusive -o link.csv
    expect_equal "$(xargs <sums.csv)" '0 1 3 6'
}

test_size_cuts_or_repeats_a_file() {
    seq 3 >list.txt
    expect_ok apply scan --data list.txt --size 2
    expect_lines 1 3
    expect_ok apply scan --data list.txt --size 7
    expect_lines 1 3 6 7 9 12 13
    expect_ok run scan --data list.txt --size 2,3,7 --rung cpu/scalar --preset quick --out out
    expect_cells out n 2 3 7
    expect_match out/results.csv ',2,.*cut'
    expect_match out/results.csv ',7,.*repeated'
}

test_a_photo_gives_its_colour_counts() {
    write_photo
    expect_ok apply histogram --data photo.jpg
    expect_equal "$(wc -l <stdout)" 256
    expect_equal "$(grep -v ',0,0,0$' stdout | xargs)" '50,0,0,32 100,0,32,0 200,32,0,0'
    expect_ok apply histogram --data photo.jpg -o counts.npy
    expect_ok list --data counts.npy
    expect_match stdout 'shape +256 x 3$'
    expect_ok list --data photo.jpg --format raw
    expect_match stdout "shape +$(wc -c <photo.jpg)\$"
}

test_content_comes_before_the_extension() {
    write_drawing
    mv drawing.png drawing.csv
    expect_ok apply rle-decode --data drawing.csv
    expect_lines 1 2 3 4 5 6
}

test_damaged_images() {
    write_photo
    write_drawing
    head -c -4 photo.jpg >cut.jpg
    expect_rejected 'cut.jpg: truncated' apply histogram --data cut.jpg
    head -c -20 drawing.png >cut.png
    expect_rejected 'cut.png: truncated' apply histogram --data cut.png
    printf x | dd of=drawing.png bs=1 seek=46 conv=notrunc status=none
    expect_rejected 'drawing.png: corrupt PNG' list --data drawing.png
}

# claim_in_photo KIND SIZE: the frame's kind, height and width, as printf's escapes.
claim_in_photo() {
    write_photo
    frame=$(LC_ALL=C grep -obUaP '\xff\xc0' photo.jpg | cut -d: -f1)
    printf '%b' "$1\x00\x11\x08$2" | dd of=photo.jpg bs=1 seek=$((frame + 1)) conv=notrunc status=none
}

test_a_jpeg_cannot_claim_more_than_it_holds() {
    for kind in '\xc0' '\xc2'; do
        claim_in_photo "$kind" '\x10\x00\x10\x00'
        # Only the first scan's bytes count.
        head -c 100000 /dev/zero >>photo.jpg
        expect_rejected '4096 x 4096 pixels, more than the file can hold' list --data photo.jpg
    done
    claim_in_photo '\xc9' '\x10\x00\x10\x00'
    expect_rejected 'over the limit for an arithmetic JPEG' list --data photo.jpg
}

test_padding_between_a_jpegs_headers_is_harmless() {
    write_photo
    { head -c 20 photo.jpg && printf '\0\0' && tail -c +21 photo.jpg; } >padded.jpg
    expect_ok list --data padded.jpg
    expect_match stdout 'range +50 to 200$'
}

# AddressSanitizer cannot start under a limit on address space.
grep -qa __asan_init "$RUNGS" || test_a_file_larger_than_free_memory() {
    truncate -s 2G large.bin
    ulimit -v 1500000
    expect_rejected 'large.bin: 2147483648 u8 values need more than' list --data large.bin
}

test_bad_input() {
    seq 254 257 >list.txt
    expect_rejected 'list.txt: line 3: 256 does not fit u8' apply rle-encode --data list.txt
    expect_rejected 'did you mean table?' apply scan --data list.txt --format tabel
    expect_rejected 'did you mean comma?' apply scan --data list.txt --decimal coma
    expect_rejected '--column is for tables' apply scan --data list.txt --format raw --column 1
    expect_rejected 'standard input: it is empty' apply scan --data - </dev/null
    mkdir folder
    expect_rejected 'Is a directory' apply scan --data ./folder
    gzip list.txt
    expect_rejected 'gzip is not supported' apply scan --data list.txt.gz
    printf '\1\2\3' >mystery.xyz
    expect_rejected '--format raw' run scan --data mystery.xyz --out out
    [ ! -e out ] || die 'bad input left a results folder'
}

run_tests
