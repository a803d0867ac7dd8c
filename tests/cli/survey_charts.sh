#!/usr/bin/env bash
# The chart and the report of a survey, for a problem that the program does not know.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"

command -v gnuplot >/dev/null || skip "gnuplot is not installed"

# add_case DATA N OFFSET SECONDS SHARE: gpu/tuned's time, beside baselines that take 1 and 2.
add_case() {
    local rung
    for rung in "tuned,rung,$4,$5" "slow,baseline,2,0.1" "quick,baseline,1,0.2"; do
        echo "${PROBLEM:-toy},$1,$2,$(($2 * 8)),$3,7,cold,kernel,ok,gpu/$rung"
    done >>run/results.csv
}

make_survey() {
    mkdir run
    printf '%s\n' 'format: 1' 'preset: survey' 'parameter_columns: offset' 'knob_columns: ' >run/machine.txt
    echo problem,data,n,bytes,offset,seed,cache,scope,status,rung,role,median_s,of_ceiling >run/results.csv
    add_case uniform 33554433 0 0.5 0.9
    add_case runs:9 40000001 in:1+out:3 0.8 0.6
    add_case zipf 50000003 1 0.25 0.95
    add_case "it's \`a\` <b>.bin" 33554431 0 2 0.3
}

test_a_survey_gets_its_own_chart_and_no_other() {
    make_survey
    expect_ok plot run --format svg
    expect_lines run/charts/toy-survey-gpu.svg
    expect_in run/charts/toy-survey-gpu.svg 'over 4 random cases'
    expect_ok plot run --kind ladder --format svg
    expect_in stdout toy-ladder.svg
}

test_the_figures_and_the_worst_cases() {
    make_survey
    expect_ok plot run --terminal
    expect_match stdout 'gpu/tuned #* +90% +60% +95% +3$'
    expect_match stdout 'gpu/tuned #* +30% +30% +30% +1$'
    expect_match stdout 'gpu/tuned #* +1\.6[23]× +0\.50?0?× +4\.00× +4$'
    expect_in stdout 'at worst 60%, in: rungs run toy --data=runs:9 --size=40000001 --offset=in:1+out:3 --seed=7'
    expect_in stdout "(gpu/quick), in: rungs run toy '--data=it'\\''s \`a\` <b>.bin' --size=33554431 --seed=7"
    expect_ok report run
    expect_in run/report.html 'typically 90%, and at worst 60%'
    expect_match run/report.html '<td>gpu/slow</td><td>speed against the best baseline</td>.*rungs run toy'
    expect_not_in run/report.html '<b>'
}

test_no_ratio_where_no_library_has_the_operation() {
    PROBLEM=reduce-by-tag make_survey
    expect_ok report run
    expect_in run/report.html 'typically 90%'
    expect_not_in run/report.html 'against the best baseline'
    expect_ok plot run --kind ladder --format svg --out drawn
    expect_in drawn/reduce-by-tag-ladder.svg gpu/quick
    expect_not_in drawn/reduce-by-tag-ladder.svg 'vs gpu/'
}

test_a_rung_keeps_its_look_whichever_rows_are_chosen() {
    make_sweep run
    expect_ok plot run --kind ladder --format svg --out all --rung 'gpu/*'
    expect_ok plot run --kind ladder --format svg --out one --rung gpu/raw
    look() { grep -A1 -m1 '"gpu/raw"' "$1/toy-ladder.gp" | sed -n 's/^set style line [0-9]* //p'; }
    [ -n "$(look one)" ] || die "gpu/raw has no style"
    expect_equal "$(look one)" "$(look all)"
}

run_tests
