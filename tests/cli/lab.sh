#!/usr/bin/env bash
# A lab: what `new` writes, its file, its adapter, and what a student sees of it.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/labs.bash
. "$(dirname "$0")/labs.bash"

test_a_new_lab_works_and_its_handout_hides_the_hidden() {
    expect_ok new --lab compact lab
    sed -i '/reach/d; s/--size 2^20/--size 2^12/' lab/lab.txt
    echo secret >lab/notes.txt
    expect_ok new --handout lab public
    expect_equal "$(cd public && find . -type f | sort | xargs)" './lab.txt ./starter/compact.c'
    expect_not_in public/lab.txt seed
    expect_not_in public/lab.txt unseen
    cp public/starter/compact.c attempt-2.c
    expect_ok grade --lab lab attempt-2.c --out own
    expect_marks own 'points max_points' '50|50'
    expect_not_in stdout unseen
    expect_match stdout '^ +> yours'
    expect_match stdout '^ +cpu/tuned'
    expect_ok grade --lab lab public/starter --student Ada --out all
    expect_marks all 'student points' 'Ada|70'
    expect_gradescope_results all/results.json
    expect_match all/results.json '"unseen".*"after_published"'
    expect_rejected 'exists already' new --lab scan lab
    expect_rejected 'is not a class' grade --lab lab public/starter
}

test_only_the_labs_cases_count() {
    small_lab 'group inclusive 3' '--exclusive=0 --size 5,100' 'group exclusive 4' '--exclusive --size 5' \
        'hidden group seeded 0.5' '--data uniform --size 9 --seed 77' \
        'group from-file 1' '--data numbers.csv --repeat 2'
    printf '1\n2\n3\n' >lab/numbers.csv
    hand_in ada
    expect_status 1 grade --lab lab class --out marks
    expect_marks marks 'points inclusive.points exclusive.points seeded.points' '4.5|3|0|0.5'
}

test_a_hidden_group_has_other_data() {
    small_lab 'group open 1' '--data uniform --size 1' 'hidden group unseen 2' '--data uniform --size 1 --seed 77'
    expect_ok apply scan --data uniform --size 1
    hand_in recites "values[0] = $(cat stdout)U;"
    expect_status 1 grade --lab lab class --out marks
    expect_marks marks 'open.points unseen.points' '1|0'
}

# The goal only tells a sleep of 40 ms from a call of microseconds.
test_setting_up_is_untimed_and_only_for_labs() {
    small_lab 'timed speed 1' '--size 100' 'reach 20ms 2'
    sed -i 's/^    memcpy(/    usleep(40000);\n&/; s/\.before = copy_input/&, .end_to_end = true/; 1a #include <unistd.h>' lab/adapter.c
    hand_in ada
    expect_ok grade --lab lab class --out marks
    expect_marks marks 'points speed.scope' '3|end-to-end'
    expect_in marks/students/ada/feedback.html end-to-end
    cp lab/adapter.c class/ada
    expect_status 1 grade scan class/ada --preset quick --size 100
    expect_in stdout "only a lab's adapter"
}

test_a_lab_on_your_own_problem() {
    expect_ok new --problem axpy axpy.c
    expect_ok new --lab axpy lab --plugin axpy.c
    sed -i '/reach/d; s/--size 2^20/--size 2^12/' lab/lab.txt
    mkdir -p class/ada class/bob class/cy
    cp lab/starter/axpy.c class/ada
    cp lab/starter/axpy.c class/bob
    sed 's/^    return RUNGS_OK/    return RUNGS_BAD_ARGUMENT/' axpy.c >class/cy/axpy.c
    expect_status 1 grade --lab lab class --out marks
    expect_marks marks 'student points verdict' 'ada|70|passed' 'bob|70|passed' 'cy|0|wrong'
    expect_not_in marks/grades.csv 'timed alone'
}

test_the_cpu_examples() {
    expect_ok grade --lab "$LABS/in-place-scan" "$LABS/in-place-scan/starter/sums.c" --dry-run
    cp -r "$LABS/mit-mandelbrot-cpu" lab
    sed -i '/reach/d; s/--size 2^20/--size 2^12/' lab/lab.txt
    expect_ok grade --lab lab lab/solution --student us --out marks
    expect_marks marks points 80
    local lab
    for lab in "$LABS"/*/; do
        expect_ok grade --lab "$lab" "$lab/solution" --student us --dry-run
    done
}

test_mistakes_in_a_lab_are_named() {
    hand_in ada
    refused() {
        small_lab "${@:2}"
        expect_rejected "$1" grade --lab lab class --out marks
    }
    refused 'lab.txt:5: unknown word' 'gruop a 1'
    refused 'lab.txt:6: unknown option' 'group a 1' '--sise 5'
    refused 'points are a number' 'group a many'
    refused 'needs a line of options' 'group a 1'
    refused 'already a group' 'group a 1' '--size 1' 'group a 1'
    refused '--seed of its own' 'hidden group a 1' '--size 5'
    refused 'one case, and this is 2' 'timed a 1' '--size 5,6'
    refused 'reach takes' 'timed a 1' '--size 5' 'reach fast 1'
    refused 'cpu/tunde' 'timed a 1' '--size 5' 'reach cpu/tunde 1'
    refused 'in a timed group' 'group a 1' '--size 5' 'reach 5% 1'
    refused 'no-such-data' 'group a 1' '--data no-such-data'
    refused 'has no group'
    small_lab 'group a 1' '--size 5'
    expect_rejected '--size does not go with --lab' grade --lab lab class --size 5
    mkdir blank && : >blank/lab.txt
    expect_rejected 'files NAME' grade --lab blank class
    expect_rejected 'nowhere/lab.txt' grade --lab nowhere class
    expect_rejected 'are for --lab' grade scan class --student ada
    [ ! -e marks ] || die "a lab with a mistake began a folder"
    CC=no-such-compiler expect_status 2 grade --lab lab class
}

run_tests
