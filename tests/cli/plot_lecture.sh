#!/usr/bin/env bash
# rungs plot: what a lecturer needs of a chart.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"
command -v gnuplot >/dev/null || skip "gnuplot is not installed"

draw() { expect_ok plot run --format svg --out . "$@"; }
panels_in() { grep -c '^count = ' "$1.gp"; }
series_in() { sed -n 's/^name\[[0-9]*\] = "\([^"]*\)".*/\1/p' "$1.gp" | xargs; }
colours_in() { sed -n 's/^set style line [0-9]* linecolor rgb "#\([^"]*\)".*/\1/p' "$1.gp" | xargs; }

# Six rungs a side, each faster than the last, with a baseline and a ceiling, at two sizes.
make_long_ladders() {
    start_run run
    local n side rung
    for n in 1024 4096; do
        for side in cpu gpu; do
            for rung in a:32 b:30 c:8 d:4 e:3 tuned:2; do
                add_row run "$side/${rung%:*}" "${rung#*:}" n=$n
            done
            add_row run $side/library 3 n=$n role=baseline
            add_row run $side/ceiling 1 n=$n role=ceiling
        done
    done
}

test_few_rungs_share_an_axis_in_the_colours_of_their_sides() {
    make_long_ladders
    draw --kind ladder,throughput,time
    for chart in ladder throughput time; do expect_equal "$(panels_in toy-$chart)" 2; done
    expect_in toy-ladder.svg 'Each side has its own scale'
    draw --kind ladder,throughput,time --rung '*/a,*/tuned'
    for chart in ladder throughput time; do expect_equal "$(panels_in toy-$chart)" 1; done
    expect_equal "$(colours_in toy-ladder)" "0072b2 0072b2 d55e00 d55e00"
    expect_equal "$(colours_in toy-time)" "56b4e9 0072b2 e69f00 d55e00"
    expect_in toy-ladder.svg 'its own baseline: cpu/library and gpu/library'
}

test_versus_takes_the_largest_case_with_the_first_cpu_rung() {
    make_long_ladders
    for side in cpu gpu; do add_row run $side/tuned 1 n=16384; done
    draw --kind versus
    expect_equal "$(series_in toy-versus)" "cpu/a cpu/tuned cpu/library gpu/a gpu/tuned gpu/library"
    for said in 'n = 2¹²' '>16.0×<' 'are not counted'; do expect_in toy-versus.svg "$said"; done
    add_row run gpu/tuned 64 n=4096 scope=end-to-end
    expect_ok plot run --kind versus --terminal
    expect_match stdout 'gpu/tuned \+ transfers .* 0.50× +0.03×'
    expect_not_in stdout 'are not counted'
    expect_rejected "needs CPU and GPU rungs" plot run --kind versus --rung 'cpu/*'
}

test_the_ladder_is_whole_and_the_largest_case_gives_the_verdict() {
    start_run run
    for n in 1024 4096 4097; do add_row run cpu/slow 2 n=$n; done
    for n in 1024 4096 4097 16384; do
        add_row run cpu/fast 1 n=$n
        add_row run gpu/fast 1 n=$n
    done
    draw --kind ladder
    expect_lines ./toy-ladder.svg ./toy-ladder-largest.svg
    expect_equal "$(series_in toy-ladder)" "cpu/slow cpu/fast gpu/fast"
    expect_in toy-ladder.svg 'ladder at n = 2¹²<'
    expect_in toy-ladder-largest.svg 'Not run in this case: cpu/slow<'
    expect_ok report run
    expect_equal "$(grep -c 'fastest CPU rung' run/report.html)" 1
    expect_match run/report.html 'fastest CPU rung.*n = 2¹⁴'
}

test_a_failure_does_not_send_the_ladder_to_a_smaller_case() {
    start_run run
    for rung in a b c; do add_row run cpu/$rung 1 n=1024; done
    for rung in a b; do add_row run cpu/$rung 1 n=4096; done
    add_row run cpu/c 1 n=4096 status=wrong
    draw --kind ladder
    expect_lines ./toy-ladder.svg
    expect_in toy-ladder.svg 'cpu/c (wrong)'
}

test_bars_that_would_vanish_get_a_log_axis() {
    start_run run
    add_row run cpu/a 1
    add_row run cpu/b 0.02
    draw --kind ladder
    expect_not_in toy-ladder.svg 'log scale'
    add_row run cpu/c 0.0001
    draw --kind ladder
    expect_in toy-ladder.svg 'log scale'
    expect_ok plot run --kind ladder --terminal
    expect_match stdout 'cpu/a #{5}'
}

test_a_knob_is_judged_with_the_others_held() {
    start_run run
    add_row run gpu/a 2 block=64 items=4
    add_row run gpu/a 3 block=128 items=4
    add_row run gpu/a 1 block=128 items=8
    add_row run gpu/a 4 block=256 items=4
    draw --kind knob
    expect_equal "$(awk '$5 == 1 { print $1 }' toy-knob-block.dat)" 64
    expect_in toy-knob-block.svg 'Held fixed: gpu/a at items 4<'
    expect_in toy-knob-items.svg '>gpu/a: 8<'
}

test_a_slide_has_eight_lines_and_names_the_rest() {
    make_long_ladders
    draw --kind time --slides
    expect_equal "$(series_in toy-time)" \
        "cpu/a cpu/tuned cpu/library cpu/ceiling gpu/a gpu/tuned gpu/library gpu/ceiling"
    expect_in toy-time.svg 'Left out (choose with --rung): cpu/b, cpu/c, cpu/d, cpu/e, gpu/b'
    draw --kind time --slides --rung 'gpu/*'
    expect_not_in toy-time.svg 'Left out'
    draw --kind time
    expect_equal "$(series_in toy-time | wc -w)" 16
}

test_the_awkward_chart_shows_losses_and_not_noise() {
    make_long_ladders
    for side in cpu gpu; do
        for rung in a:33 c:8.5 d:3.9 tuned:2; do add_row run "$side/${rung%:*}" "${rung#*:}" n=4097; done
    done
    add_row run gpu/b 60 n=4097
    draw --kind awkward
    expect_equal "$(series_in toy-awkward)" "cpu/tuned gpu/b gpu/tuned"
    expect_in toy-awkward.svg 'in 0 of 4 rungs'
    expect_in toy-awkward.svg 'in 1 of 5 rungs; gpu/b loses 50% at 4,097; not drawn: the steadiest 3'
}

test_no_line_joins_categories() {
    make_sweep run
    draw --kind data
    expect_not_in toy-data.gp 'joined[1] = 1'
    expect_in toy-data.gp 'joined[1] = 0'
    expect_in toy-data-compressible.gp 'joined[1] = 1'
}

test_the_name_of_a_mark_lies_above_the_lines_that_it_passes() {
    start_run run
    for times in 1024:2:3 4096:0.5:3 16384:0.5:0.7 16777216:0.5:0.7; do
        IFS=: read -r n kernel moved <<<"$times"
        add_row run cpu/a 1 n="$n"
        add_row run gpu/a "$kernel" n="$n"
        add_row run gpu/a "$moved" n="$n" scope=end-to-end
    done
    draw --kind crossover
    expect_match toy-crossover.gp 'without transfers " at .*down\(1.8\) left'
    expect_match toy-crossover.gp 'with transfers " at .*down\(0.6\) left'
}

run_tests
