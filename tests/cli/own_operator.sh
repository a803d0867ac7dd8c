#!/usr/bin/env bash
# --op FILE.h: the scan and reduce ladders on a user's operator.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/results.bash
. "$(dirname "$0")/results.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

EXAMPLES=$SOURCE_ROOT/examples/operators
# oneTBB's headers take longer to compile than all the rest, and are tried once.
OWN_RUNGS=(--rung 'cpu/*,!cpu/std-par')

# operator FILE TYPE IDENTITY EXPRESSION [LINE]: on a plain number; the operands are a and b.
operator() {
    cat >"$1" <<END
#include "rungs_operator.h"
typedef $2 elem;
${5:-}
RUNGS_ANYWHERE elem identity(void) { return $3; }
RUNGS_ANYWHERE elem combine(elem a, elem b) { (void)a, (void)b; return $4; }
END
}

test_a_new_operator_gets_the_whole_ladder_and_is_compiled_once() {
    expect_ok new --operator mine.h
    export RUNGS_CACHE=$PWD/cache
    expect_ok run scan --op mine.h --size 300007 --samples 3 --rung 'cpu/*' --threads 2 --out run --no-charts
    expect_in stderr 'compiling the rungs for mine.h'
    cells run rung op status >found
    for rung in scalar openmp tuned ceiling; do
        expect_in found "cpu/$rung mine.h ok"
    done
    expect_not_in run/results.csv 'covers only'
    printf '%s\n' a,b 0.5,1 0.5,1 2,-3 >maps.csv
    expect_ok apply scan --op mine.h --data maps.csv --column a,b
    expect_lines 0.5,1 0.25,1.5 0.5,0
    expect_not_in stderr compiling
}

test_operators_of_every_shape_pass_the_checks() {
    local header
    for header in "$EXAMPLES/argmax.h" "$SOURCE_ROOT"/tests/operators/{triangle_12,padded_16}.h; do
        expect_ok check --op "$header" --preset quick "${OWN_RUNGS[@]}"
        expect_match stdout '^scan +cpu/tuned +[1-9][0-9]* right$'
        expect_match stdout '^reduce +cpu/tuned +[1-9][0-9]* right$'
        expect_not_in stdout histogram
    done
    printf '%s\n' 3 9.5 -1 9.5 >values.txt
    expect_ok apply reduce --op "$EXAMPLES/argmax.h" --data values.txt
    expect_lines 9.5,1
}

# shellcheck disable=SC2016
test_an_edit_to_an_included_file_is_seen() {
    mkdir 'odd $(folder)'
    operator 'odd $(folder)/-op.h' uint32_t 0 'a STEP b' '#include "step.h"'
    echo 6 3 >values.txt
    echo '#define STEP |' >'odd $(folder)/step.h'
    expect_ok apply reduce --op 'odd $(folder)/-op.h' --data values.txt
    expect_lines 7
    echo '#define STEP ^' >'odd $(folder)/step.h'
    expect_ok apply reduce --op 'odd $(folder)/-op.h' --data values.txt
    expect_lines 5
}

test_a_wrong_rung_is_caught_though_the_operator_rounds() {
    cat >forgets.c <<'END'
#include "rungs_plugin.h"
static rungs_status run(const rungs_call *call) {
    const float *in = call->reduce.in;
    double sum = 0;
    for (uint64_t i = 0; i < call->reduce.n; i++)
        sum += i == 500 && rungs_knob_value(call, "skip") ? 0 : in[i];
    *(float *)call->reduce.out = (float)sum;
    return RUNGS_OK;
}
static const rungs_rung rung = {"reduce", "cpu/mine", .knobs = {{"skip", "", "0,1", "0"}}, .run = run};
RUNGS_REGISTER(rung)
END
    operator sum.h float 0 'a + b'
    expect_status 1 run --op sum.h --plugin forgets.c --rung cpu/mine --skip all --size 1000 --out run --no-charts
    expect_cells run "skip status" '0 ok' '1 wrong'
}

test_broken_laws_are_named() {
    operator mean.h float 0 '(a + b) / 2'
    expect_rejected 'mean.h: combine() is not associative: for a = ' run --op mean.h --out run
    [ ! -e run ] || die "a run was begun"
    operator minus.h int 0 'a - b'
    expect_rejected 'not associative' check reduce --op minus.h
    operator least.h float 0 'a < b ? a : b'
    expect_rejected 'identity() is not an identity: combine(0, ' run scan --op least.h
    operator last.h uint32_t 0 'b ? b : a' '#define RUNGS_COMMUTES 1'
    expect_rejected 'RUNGS_COMMUTES is set, but' run scan --op last.h
    operator crashes.h uint32_t 0 '(__builtin_trap(), a)'
    expect_rejected 'tried on a few elements, it died' run scan --op crashes.h
    # Zero is an identity for every generated value, but not for these.
    operator most.h float 0 'a > b ? a : b'
    echo -2 -1.5 >values.txt
    expect_status 2 apply reduce --op most.h --data values.txt
    expect_in stderr 'not an identity: combine(0, -2) is 0'
}

test_mistakes_in_a_header_are_named() {
    expect_rejected 'absent.h: No such file' run scan --op absent.h
    sed '/RUNGS_FIELDS/d' "$EXAMPLES/recurrence.h" >nameless.h
    expect_status 2 run scan --op nameless.h
    expect_in stderr 'so name its fields'
    sed 's/F(a) F(b)/F(a)/' "$EXAMPLES/recurrence.h" >partial.h
    expect_rejected 'must name every field' run scan --op partial.h
    sed 's/float a, b;/double a, b, c;/' "$EXAMPLES/recurrence.h" >wide.h
    expect_status 2 run scan --op wide.h
    expect_in stderr 'at most 16 bytes'
    operator typo.h float 0 'a + c'
    expect_status 2 run scan --op typo.h
    expect_in stderr 'typo.h:5:'
    expect_rejected 'not a parameter of compact' run compact --op typo.h
    expect_rejected 'does not take --type u64' run scan --op "$EXAMPLES/argmax.h" --type u64
}

run_tests
