#!/usr/bin/env bash
# A class: a row for everyone, pages, leaderboards, noise, resuming and shards.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/labs.bash
. "$(dirname "$0")/labs.bash"

GROUPS_OF_CASES=('group small 1' '--size 1,32' 'group ragged 2' '--size 1001'
    'timed speed 4' '--size 2^12' 'reach 10s 8' 'reach 1ns 16')

test_every_student_is_a_row_with_a_page() {
    small_lab "${GROUPS_OF_CASES[@]}"
    hand_in asserts 'for (int i = 0; count > 999 && i < 9999; i++) fprintf(stderr, "line %d of chatter\n", i); assert(count < 1000);'
    hand_in broken 'no_such_name = 1;'
    hand_in deep/lab3/src
    mkdir class/blank && : >class/blank/sums.c
    mkdir class/empty class/links class/.git
    hand_in hangs 'if (count == 1001) sleep(30);'
    ln -s ../deep/lab3/src/sums.c class/links
    hand_in twice/a && hand_in twice/b
    hand_in wrong 'if (count == 1001) values[7]++;'
    expect_status 1 grade --lab lab class --timeout 1 --out marks -o copy.csv
    expect_marks marks 'student points verdict' 'asserts|1|crashed' 'blank|0|invalid' \
        'broken|0|not built' 'deep|15|passed' \
        'empty|0|missing' 'hangs|13|timeout' 'links|0|missing' 'twice|0|missing' 'wrong|13|wrong'
    cmp copy.csv marks/grades.csv
    expect_match marks/students/asserts/feedback.html '^sums.c:[0-9]+.*count &#60; 1000'
    expect_match marks/students/broken/feedback.html '^sums.c:[0-9]+.*no_such_name'
    expect_match marks/students/wrong/feedback.html 'out\[7\]: expected'
    expect_in marks/students/deep/feedback.html cpu/scalar
    expect_in marks/students/twice/feedback.html 'two files named'
    expect_gradescope_results marks/students/*/results.json
    marks marks speed.gb_per_s_low speed.gb_per_s speed.gb_per_s_high |
        awk -F'|' '$2 { timed++; bad += !(0 < $1 && $1 <= $2 && $2 <= $3) } END { exit bad || timed != 3 }'
    [ ! -e marks/unfinished ] || die "the libraries were left behind"
}

test_names_and_output_stay_text() {
    small_lab "${GROUPS_OF_CASES[@]}"
    # shellcheck disable=SC2016
    local hostile='=<img src=x>`touch pwned`$(touch pwned)"'$'\e[2J\xe9'
    hand_in "$hostile" 'if (count == 1001) fputs("</pre><script>\"\\\033\xff\n", stderr), abort();'
    hand_in submission_12
    printf '%s\n' 'submission_12:' '  :submitters:' "  - :name: 'Ada O''Neil'" "    :sid: '1'" \
        '  - :name: Bob' 'submission_13:' '  :submitters:' '  - :name: Cy' >class/submission_metadata.yml
    expect_status 1 grade --lab lab class --out marks
    expect_match marks/grades.csv "^\"'=<img"
    expect_match marks/grades.csv "^Ada O'Neil and Bob,15,"
    expect_in "marks/students/$hostile/feedback.html" '&#60;script'
    ! grep -aE $'<img|<script|\e' marks/students/*/* || die "markup or an escape reached a page"
    ! grep -a $'\e' stdout stderr || die "an escape reached the terminal"
    expect_gradescope_results marks/students/*/results.json
    if command -v gnuplot >/dev/null; then
        expect_in marks/charts/leaderboard-speed.svg Neil
        expect_not_in marks/charts/leaderboard-speed.svg '<img'
        expect_not_in marks/charts/leaderboard-speed-anonymous.svg Neil
        ! grep -l Neil marks/charts/*anonymous* || die "a name is in the anonymous chart's files"
    fi
    expect_equal "$(find . -name pwned)" ""
}

# Its calls take no time and 12 ms by turns, so no number of samples can place it against 6 ms.
test_a_goal_inside_the_interval_is_sampled_again_and_then_given() {
    small_lab 'timed speed 1' '--size 64' 'reach 6ms 2'
    hand_in steady
    hand_in wavers 'static int calls; if (calls++ % 2) usleep(12000);'
    expect_ok grade --lab lab class --out marks
    expect_marks marks points 3 3
    expect_equal "$(marks marks student note | grep 'too close to call, so the points are given' | cut -d'|' -f1)" wavers
    [ "$(marks marks speed.samples | sort -n | head -n 1)" -gt 21 ] || die "not everyone was sampled again"
    # One ceiling: each share times its own time is the same.
    marks marks speed.of_ceiling speed.median_s |
        awk -F'|' '{ ceiling[NR] = $1 * $2 } END { exit (ceiling[1] / ceiling[2] - 1) ^ 2 > 1e-8 }'
}

test_a_fault_while_the_class_is_timed_harms_nobody_else() {
    small_lab 'timed speed 1' '--size 64'
    hand_in a-sound
    hand_in b-tires 'static int calls; if (++calls > 9) abort();'
    hand_in c-sound
    expect_status 1 grade --lab lab class --out marks
    expect_marks marks 'points verdict' '1|passed' '0|crashed' '1|passed'
    expect_not_in marks/grades.csv 'timed alone'
}

test_students_do_not_share_a_templates_statics() {
    mkdir -p lab class/ada class/bob
    printf '%s\n' 'problem scan' 'files sums.cpp' 'adapter adapter.c' 'ladder cpu/scalar' 'timed speed 1' '--size 64' >lab/lab.txt
    cp "$LABS/in-place-scan/adapter.c" lab
    local name
    for name in ada bob; do
        cat >class/$name/sums.cpp <<END
template <typename T> T &owner() { static T initial = *"$name"; return initial; }
extern "C" void prefix_sums(unsigned *values, unsigned long count) {
    for (unsigned long i = 1; owner<volatile char>() == *"$name" && i < count; i++) values[i] += values[i - 1];
}
END
    done
    expect_ok grade --lab lab class --out marks
    expect_marks marks points 1 1
    expect_not_in marks/grades.csv 'timed alone'
}

test_a_killed_run_resumes() {
    small_lab "${GROUPS_OF_CASES[@]}"
    hand_in ada 'if (count == 1001) { FILE *log = fopen("checked", "a"); fputs("ada\n", log); fclose(log); }'
    hand_in bob 'if (access("began", F_OK)) fclose(fopen("began", "w")), sleep(30);'
    mkdir temporary
    TMPDIR=$PWD/temporary "$RUNGS" grade --lab lab class --out marks >stdout 2>stderr &
    while [ ! -e began ] && kill -0 $!; do sleep 0.05; done
    kill -KILL $!
    wait $! 2>/dev/null || true
    echo >>class/ada/sums.c
    expect_rejected 'other cases, rungs or data' grade --resume --out marks
    truncate -s -1 class/ada/sums.c
    expect_status 1 grade --resume --out marks
    expect_marks marks 'student points' 'ada|15' 'bob|15'
    expect_equal "$(cat checked)" ada
    cp marks/grades.csv finished.csv
    expect_status 1 grade --resume --out marks
    cmp finished.csv marks/grades.csv
}

test_shards_merge_into_a_class() {
    small_lab 'timed speed 1' '--size 64'
    hand_in ada && hand_in bob && hand_in cy
    local part
    for part in 1 2; do
        expect_ok grade --lab lab class --shard $part/2 --out part-$part
    done
    expect_ok merge part-2 part-1 --out marks
    expect_marks marks 'student points' 'ada|1' 'bob|1' 'cy|1'
    expect_gradescope_results marks/students/{ada,bob,cy}/results.json
    ! command -v gnuplot >/dev/null || expect_in marks/charts/leaderboard-speed.svg bob
    expect_ok submit --shards 2 --dry-run grade --lab lab class --out queued
    expect_in stdout --lab=lab
}

run_tests
