#!/usr/bin/env bash
# rungs plot on damaged, odd and very large results, and with a gnuplot that fails.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"
command -v gnuplot >/dev/null || skip "gnuplot is not installed"

# The folder gives the same ladder as ./run does.
expect_same_ladder() {
    expect_ok plot run --kind ladder --terminal
    mv stdout wanted
    expect_ok plot "$1" --kind ladder --terminal
    diff wanted stdout
}

test_a_table_that_a_spreadsheet_saved_again() {
    make_sweep run
    cp -r run saved
    # A byte-order mark, semicolons, decimal commas, quotes, grouped digits and empty rows.
    {
        printf '\xef\xbb\xbf'
        sed 's/\r//; s/,/";"/g; s/^/"/; s/$/"/; s/\./,/g; s/e-0/E-0/g; s/"268435456"/268.435.456/' \
            run/results.csv
        printf ';;;\n\n'
    } >saved/results.csv
    expect_same_ladder saved
    # Tabs, the columns in another order, one added, and no last line end.
    printf %s "$(tr -d '\r' <run/results.csv |
        awk -F, '{ for (i = NF; i; i--) printf "%s\t", $i; print NR == 1 ? "remarks" : NR }')" \
        >saved/results.csv
    expect_same_ladder saved/results.csv
    expect_equal "$(cat stderr)" ""
}

test_a_last_line_that_was_cut_off() {
    make_sweep run
    cp -r run cut
    printf 'toy,gpu/new,rung,uniform,268435456,cold,kernel,16,,,,ok,,15,1.5' >>cut/results.csv
    expect_same_ladder cut
    expect_in stderr "cut off"
}

test_unreadable_rows_are_named_and_left_out() {
    make_sweep run
    cp -r run odd
    add_row odd gpu/zero 0 n=268435456 bins=16
    add_row odd gpu/negative -1 n=268435456 bins=16
    add_row odd gpu/wordy 1 n=many bins=16
    expect_same_ladder odd
    expect_in stderr "left out 3 unreadable rows"
}

test_knobs_are_told_from_parameters_without_machine_txt() {
    make_sweep run
    rm run/machine.txt
    expect_ok plot run --kind knob,parameter --format svg --out .
    expect_lines ./toy-{knob-block,knob-items,parameter-bins}.svg
    expect_in toy-knob-block.svg "hardware not recorded"
}

test_what_is_not_a_table_of_results() {
    start_run run
    expect_rejected "no readable rows" plot run
    add_row run gpu/a 1 status=skipped
    add_row run cpu/a 1 n=0
    expect_rejected "nothing to draw" plot run
    printf 'a,b\n1,2\n' >run/results.csv
    expect_rejected "no column 'problem'" plot run
    printf '\xff\xfep\0' >run/results.csv
    expect_rejected "UTF-16" plot run
    : >run/results.csv
    expect_rejected "is empty" plot run
}

test_a_label_is_shown() {
    make_sweep run
    echo 'label: before-the-fix' >>run/machine.txt
    expect_ok plot run --kind ladder --format svg --out .
    expect_in toy-ladder.svg before-the-fix
}

test_names_stay_text() {
    # shellcheck disable=SC2016
    local folder='<touch ran `touch ran`' name
    start_run "$folder" "${AWKWARD_NAMES[0]}"
    for name in "${AWKWARD_NAMES[@]}"; do
        add_row "$folder" "$name" 0.001
        add_row "$folder" cpu/a 0.001 data="$name"
        add_row "$folder" cpu/a 0.001 items="$name"
        add_row "$folder" gpu/a 0.001 problem="$name"
    done
    expect_ok plot "$folder" --format svg --out '|touch ran'
    cd '|touch ran'
    for script in *.gp; do gnuplot -d "$script" 2>stderr; done
    expect_in toy-ladder.svg ">${AWKWARD_NAMES[0]}<"
    expect_in toy-ladder.svg '>=1+1<'
    expect_in toy-ladder.svg '>}{{title}}@x %s%n\<'
    expect_in toy-ladder.svg '>bad??bytes<'
    expect_in toy-data.svg '%s%n'
    expect_equal "$(cat ./*.svg | grep -c '<script')" 0
    cd ..
    expect_ok plot "$folder" --terminal --problem toy
    expect_in stdout "${AWKWARD_NAMES[0]}"
    expect_equal "$(find . -name ran)" ""
}

test_a_failed_chart_is_an_error_and_spoils_nothing() {
    make_sweep run
    expect_ok plot run --kind time --format svg
    cp -r run/charts before
    mkdir bin
    printf '#!/bin/sh\n: >toy-time.svg; echo out of ink >&2; exit 1\n' >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH expect_rejected "toy-time: out of ink" plot run --kind time --format svg
    printf '#!/bin/sh\necho "<svg>half of a picture" >toy-time.svg\n' >bin/gnuplot
    PATH=$PWD/bin:$PATH expect_rejected "no whole picture" plot run --kind time --format svg
    diff -r before run/charts
}

test_100000_rows_of_100_rungs() {
    start_run run
    LC_ALL=C awk 'BEGIN {
        for (size = 1; size <= 200; size++)
            for (rung = 1; rung <= 100; rung++)
                for (block = 32; block <= 512; block *= 2)
                    printf "toy,gpu/r%d,rung,uniform,%d,cold,kernel,,%d,,,ok,,9,%g,,,,%d,B,,\n",
                           rung, 1024 * size, block, size / rung / block, 8192 * size
    }' >>run/results.csv
    expect_ok plot run --format svg --out .
    expect_in toy-throughput.svg "The slowest rungs are left out"
    expect_in toy-knob-block.svg ">gpu/r100: 512<"
    expect_not_in toy-ladder.svg ">gpu/r1<"
}

run_tests
