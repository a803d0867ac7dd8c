#!/usr/bin/env bash
# A user's own problem, from `new --problem` to its charts and its marks.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

STORE='args.out\[i\] = args.a \* args.x\[i\] + args.y\[i\];'

# axpy FILE [SED-SCRIPT]: a new problem, edited.
axpy() {
    "$RUNGS" new --problem axpy "$1" >/dev/null
    [ $# -lt 2 ] || edit "$1" "$2"
}

edit() {
    cp -- "$1" unedited
    sed -i -e "$2" -- "$1"
    ! cmp -s -- "$1" unedited || die "the edit changed nothing: $2"
}

# with_rung FILE NAME STATEMENT: adds a rung whose loop has that body.
with_rung() {
    cat >>"$1" <<END
static rungs_status run_$2(const rungs_call *call) {
    const axpy_args args = *RUNGS_ARGUMENTS(axpy_args, call);
    for (uint64_t i = 0; i < args.n; i++) { $3 }
    return RUNGS_OK;
}
static const rungs_rung $2 = {.problem = "axpy", .name = "cpu/$2", .run = run_$2};
RUNGS_REGISTER($2)
END
}

test_a_new_problem_is_checked_swept_and_drawn_without_its_plugin() {
    axpy mine.c
    expect_ok check --plugin mine.c
    expect_match stdout '^axpy +cpu/loop +[1-9][0-9]* right'
    expect_not_in stderr warning
    expect_ok run --plugin mine.c --size 1000,4000 --a 2,-3 --samples 3 --threads 1 --out run --no-charts
    cells run problem rung a n bytes status >found
    expect_in found 'axpy cpu/loop -3 4000 48000 ok'
    expect_in found 'axpy cpu/ceiling 2 1000 12000 ok'
    rm mine.c
    expect_ok compare run run
    command -v gnuplot >/dev/null || return 0
    expect_ok plot run --format svg
    expect_in run/charts/axpy-ladder.svg cpu/loop
    expect_ok report run
}

test_it_takes_files_and_gives_answers_and_demos() {
    axpy mine.c 's/args.y\[i\];/0 * args.y[i];/; s/+ args->y\[i\])/)/'
    printf '%s\n' 1 2.5 -4 >x.txt
    expect_ok apply axpy --plugin mine.c --data x.txt --a 2
    expect_lines 2 5 -8
    expect_in stderr 'the file fills x, and y is uniform'
    expect_ok demo --plugin mine.c --size 1000 --source
    expect_in stdout 'One element after another.'
    expect_rejected 'must be a number from' run --plugin mine.c --a many
}

test_guards_poison_and_tolerances_apply() {
    axpy mine.c
    with_rung mine.c fused 'args.out[i] = fmaf(args.a, args.x[i], args.y[i]);'
    with_rung mine.c rough 'args.out[i] = 1.00001f * args.a * args.x[i] + args.y[i];'
    with_rung mine.c lazy 'if (i != 7) args.out[i] = args.a * args.x[i] + args.y[i];'
    with_rung mine.c spills 'args.out[i + 1] = args.out[i] = args.a * args.x[i] + args.y[i];'
    expect_status 1 run --plugin mine.c --size 100 --samples 3 --rung '!*/ceiling' --out run --no-charts
    expect_cells run "rung status" 'cpu/loop ok' 'cpu/fused ok' 'cpu/rough wrong' 'cpu/lazy wrong' \
        'cpu/spills wrong'
    expect_match stdout 'out\[7\].*never written'
    expect_in stdout 'wrote past the end of out'
}

test_the_first_rung_serves_as_the_reference_and_the_results_say_so() {
    axpy mine.c '/\.solve = solve/d; s/^static void solve/__attribute__((unused)) &/'
    with_rung mine.c swapped 'args.out[i] = args.a * args.y[i] + args.x[i];'
    with_rung mine.c again 'args.out[i] = args.y[i] + args.a * args.x[i];'
    expect_status 1 run --plugin mine.c --size 100 --rung cpu/swapped,cpu/again --out run --no-charts
    expect_cells run "rung status" 'cpu/swapped wrong' 'cpu/again ok'
    expect_in run/results.csv 'no reference: the answer of cpu/loop is taken as right'
    expect_ok check --plugin mine.c --preset quick --rung cpu/again
    expect_in stdout 'axpy has no reference'

    edit mine.c "0,/$STORE/s//if (i != 7) &/"
    expect_status 1 check --plugin mine.c --size 100
    expect_match stdout 'cpu/loop wrong.*out\[7\].*never written'
    expect_match stdout 'cpu/again +0 right.*the first rung cannot serve'
}

test_an_input_that_is_overwritten_is_put_back_for_every_call() {
    axpy mine.c '/"y", &args->y/d; s/rungs_output(\(.*\)->error_bound = error_bound/rungs_update(\1->relative_error = 1e-6/
        s/args\(\.\|->\)y\[i\]/args\1out[i]/; s/^static double error_bound/__attribute__((unused)) &/'
    expect_ok check --plugin mine.c --preset quick
    expect_ok run --plugin mine.c --size 100 --cache cold,warm --rung cpu/loop --out run --no-charts
    expect_cells run "status bytes" 'ok 1200' 'ok 1200'
}

test_it_may_count_operations() {
    axpy mine.c 's/args->n = job->n;/& job->operations = 2 * job->n;/; s/\.summary = .*/& .counts_operations = true,/'
    expect_ok run --plugin mine.c --size 1000 --threads 1 --samples 3 --rung 'cpu/*' --out run --no-charts
    expect_cells run "rung bytes unit" 'cpu/loop 2000 op' 'cpu/ceiling 2000 op'
}

test_submissions_for_it_are_graded() {
    axpy course.c
    axpy right.c
    axpy wrong.c "s/$STORE/args.out[i] = args.x[i];/"
    expect_status 1 grade axpy right.c wrong.c --plugin course.c --preset quick --size 10000
    expect_match stdout '^right.c +passed'
    expect_match stdout '^wrong.c +wrong'
}

test_mistakes_in_a_declaration_are_named() {
    expect_rejected 'is a problem already' new --problem scan mine.c
    expect_rejected 'lower-case letters' new --problem 'My problem' mine.c
    axpy column.c 's/"a"/"n"/'
    expect_rejected "parameter 'n' has the name of a column" run --plugin column.c
    axpy option.c 's/"a"/"size"/'
    expect_rejected "named 'size', which is already an option" run --plugin option.c
    axpy pointer.c 's/&args->y/args->y/'
    expect_rejected "buffer 'y' needs the address of a pointer" run --plugin pointer.c
    axpy silent.c '/rungs_output/d; s/^static double error_bound/__attribute__((unused)) &/'
    expect_rejected 'declares no output' check --plugin silent.c
}

test_it_keeps_its_name_against_a_built_in_problem() {
    axpy mine.c 's/"axpy"/"reduce"/'
    expect_ok list reduce --plugin mine.c
    expect_in stderr 'takes the place of the built-in one'
    expect_in stdout cpu/loop
    expect_not_in stdout cpu/tuned
}

test_a_plugin_may_be_cpp_and_have_several_sources() {
    command -v "${CXX:-c++}" >/dev/null || return 0
    mkdir parts
    axpy mine.c "s/$STORE/args.out[i] = one_term(args.a, args.x[i], args.y[i]);/; /^#include <math.h>/a #include \"step.h\""
    mv mine.c parts/main.cpp
    echo 'extern "C" float one_term(float a, float x, float y);' >parts/step.h
    echo 'float one_term(float a, float x, float y) { return a * x + y; }' >parts/step.c
    expect_ok check --plugin parts --size 100
    expect_ok check --plugin parts/main.cpp,parts/step.c --size 100
    expect_not_in stderr warning
    expect_rejected 'undefined symbol: one_term' check --plugin parts/main.cpp
}

test_two_plugins_with_one_rung_name_share_a_ladder() {
    mkdir ada bob
    expect_ok new scan ada/mine.c
    expect_ok new scan bob/mine.c
    edit bob/mine.c '/return RUNGS_OK/i ((elem *)call->scan.out)[0] = identity();'
    expect_status 1 run --plugin ada/mine.c,bob/mine.c --rung 'cpu/mine*' --op sum,affine --size 9 \
        --out run --no-charts
    expect_in stderr "bob/mine.c: another plugin has cpu/mine, so this one's is cpu/mine-2"
    expect_cells run "rung status" 'cpu/mine ok' 'cpu/mine-2 wrong' 'cpu/mine ok' 'cpu/mine-2 wrong'
}

test_the_examples_pass() {
    expect_ok check --plugin "$SOURCE_ROOT/examples/saxpy.c" --preset quick
    expect_ok check --plugin "$SOURCE_ROOT/examples/transpose/problem.c"
    printf '%s\n' 1 2 3 4 5 6 >matrix.txt
    expect_ok apply transpose --plugin "$SOURCE_ROOT/examples/transpose/problem.c" --data matrix.txt \
        --aspect 1.5
    expect_lines 1 4 2 5 3 6
}

test_a_plugin_made_with_the_first_release_still_loads() {
    local old=$SOURCE_ROOT/tests/fixtures/plugin-v1
    "${CC:-cc}" -O2 -shared -fPIC -I"$old" "$old/plugin.c" -o old.so
    for plugin in old.so "$old/plugin.c"; do
        cp "$plugin" "copy.${plugin##*.}"
        expect_ok check --plugin "copy.${plugin##*.}" --preset quick
        expect_match stdout '^scan +cpu/first-release +[1-9][0-9]* right'
        expect_match stdout '^rle-decode +cpu/first-release +[1-9][0-9]* right'
    done
    # It knows only of bytes, and so is given nothing wider.
    expect_ok run rle-decode --plugin old.so --rung cpu/first-release,cpu/scalar --type u32 --size 9 \
        --data runs:4 --samples 3 --no-charts --out wide
    expect_match stdout 'cpu/first-release +skipped +covers only u8'
}

run_tests
