#!/usr/bin/env bash
# `new` and --plugin, with C files.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

test_every_problem_has_starters_and_the_c_one_passes() {
    local problem count=0
    for problem in $(problems); do
        expect_ok new "$problem" "$problem.cu"
        expect_in "$problem.cu" "\"gpu/$problem\""
        expect_ok new "$problem" "$problem.c"
        expect_ok check --plugin "$problem.c" --preset quick
        expect_match stdout "^$problem +cpu/$problem +[1-9][0-9]* right"
        expect_equal "$(wc -l <stdout)" 2
        expect_not_in stderr warning
        count=$((count + 1))
    done
    [ "$count" -ge 5 ] || die "only $count problems were listed"
}

test_new_keeps_files_and_avoids_taken_names() {
    echo precious >mine.c
    expect_rejected 'exists already' new scan mine.c
    expect_equal "$(cat mine.c)" precious
    expect_rejected 'must end in .cu' new scan mine.cpp
    expect_rejected 'did you mean scan' new scna other.c
    expect_rejected 'a problem and a file' new scan
    expect_rejected 'cannot write' new scan no/such/folder.c
    expect_ok new scan scalar.c
    expect_in scalar.c '"cpu/my-scalar"'
}

test_a_plugin_is_timed_beside_its_own_ladder_and_leaves_nothing_behind() {
    mkdir temporary
    expect_ok new scan mine.c
    TMPDIR=$PWD/temporary expect_ok run --plugin mine.c --size 1000 --samples 3 --out run --no-charts
    expect_equal "$(cells run problem | sort -u)" scan
    cells run rung status >found
    expect_in found 'cpu/mine ok'
    expect_in found 'cpu/scalar ok'
    expect_equal "$(ls -A temporary)" ""
    expect_ok compare run --against cpu/scalar
    expect_in stdout cpu/mine
    expect_rejected 'is for scan, not compact' run compact --plugin mine.c
    echo '/* changed */' >>mine.c
    expect_status 2 run --resume --out run
    expect_in stderr 'other cases, rungs or data'
}

test_affine_reaches_a_plugin() {
    variation swapped.c 's/combine(total, in\[i\])/combine(in[i], total)/'
    expect_ok check --plugin swapped.c --op sum --preset quick
    expect_status 1 check --plugin swapped.c --preset quick
    expect_in stdout 'operands look swapped'
    variation misses.c 's/total = combine/if (i != 20) total = combine/'
    expect_status 1 check --plugin misses.c --op affine --size 33
    expect_in stdout 'elements look missed'
}

test_a_compile_error_shows_the_compilers_message() {
    before_loop broken.c 'no_such_name = 1;'
    expect_status 2 check --plugin broken.c
    expect_match stderr "^broken.c:$(grep -n no_such_name broken.c | cut -d: -f1):.*no_such_name"
    expect_in stderr 'it does not compile'
    variation plus.c 's/combine(total, in\[i\])/total + in[i]/'
    expect_status 2 check --plugin plus.c
    expect_in stderr 'where elem is a pair'
    mkdir lab
    echo 'int x = ;' >lab/helper.h
    variation lab/helped.c '1i #include "helper.h"'
    expect_status 2 check --plugin lab/helped.c
    expect_match stderr '^lab/helper.h:1:'
}

test_a_ready_library_and_a_version_mismatch() {
    expect_ok new scan mine.c --headers include
    "${CC:-cc}" -shared -fPIC -Iinclude mine.c -o mine.so
    echo 3 1 7 >values
    expect_ok apply scan --plugin mine.so --data values
    expect_lines 3 4 11
    sed -i 's/define RUNGS_PLUGIN_VERSION .*/define RUNGS_PLUGIN_VERSION 99/' include/rungs_plugin.h
    "${CC:-cc}" -shared -fPIC -Iinclude mine.c -o future.so
    expect_rejected 'interface version 99' check --plugin future.so
}

test_what_is_not_a_plugin() {
    echo text >notes.txt
    mkdir folder.c
    expect_rejected 'mine.cu: No such file' run --plugin mine.cu
    expect_rejected 'a plugin is a .cu or .c file' run --plugin notes.txt
    expect_rejected 'a plugin is a .cu or .c file' run --plugin folder.c
    variation silent.c '/RUNGS_REGISTER/c const void *unused = \&rung;'
    expect_rejected 'needs a RUNGS_REGISTER' run --plugin silent.c
    variation ceiling.c '/\.run = /i .flags = RUNGS_CEILING,'
    expect_rejected 'cannot be a ceiling' run --plugin ceiling.c
    on_loading quits.c 'exit(0);'
    expect_rejected 'while loading, it exited early' run --plugin quits.c
    CC=no-such-compiler expect_rejected "cannot run the compiler 'no-such-compiler'" run --plugin quits.c
}

test_mistakes_in_a_registration() {
    variation fixed.c 's/= RUNGS_VARIANT/= "sum_u32"/'
    expect_rejected 'needs .variant = RUNGS_VARIANT' check --plugin fixed.c
    variation clash.c '/\.run = /i .knobs = {{"n", "elements at a time", "1,2", "1"}},'
    expect_rejected "knob 'n' has the name of a column" run --plugin clash.c
    expect_ok new compact misspelt.c
    sed -i 's/"u32"/"uint32"/' misspelt.c
    expect_rejected "unknown variant 'uint32'" check --plugin misspelt.c
    expect_ok new reduce-by-tag needless.c
    sed -i '/\.run = /i .variant = "u8",' needless.c
    expect_rejected 'reduce-by-tag has no variants' check --plugin needless.c
}

test_odd_names_neighbouring_headers_and_openmp() {
    # shellcheck disable=SC2016
    local file='a dir/-x $(touch pwned) "q".c'
    mkdir 'a dir'
    echo '#define ANSWER RUNGS_OK' >'a dir/answer.h'
    variation "$file" 's/return RUNGS_OK/return ANSWER/; 1i #include "answer.h"'
    expect_ok check --plugin "$file" --size 33
    [ ! -e pwned ] || die "a file's name was run"
    before_loop threads.c '#ifndef _OPENMP\n#error\n#endif\n#pragma omp barrier'
    expect_ok check --plugin threads.c --size 33
}

run_tests
