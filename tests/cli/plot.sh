#!/usr/bin/env bash
# rungs plot: what each chart says, and where it goes.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/synthetic.bash
. "$(dirname "$0")/synthetic.bash"
command -v gnuplot >/dev/null || skip "gnuplot is not installed"

draw() { expect_ok plot run --format svg --out . "$@"; }

# The x and y of a series in a chart's data.
points_of() {
    awk -v name="# $2" '/^#/ { on = $0 == name; next } on && NF { printf "%g:%.3g ", $1, $2 }' "$1"
}

test_every_kind_is_drawn_and_draws_again_by_hand() {
    make_sweep run
    expect_ok plot run --format svg
    expect_equal "$(sed 's|run/charts/toy-||; s|.svg||' stdout | xargs)" \
        "ladder versus throughput time crossover knob-block knob-items heatmap-gpu-tuned scaling \
data-compressible data gain-compressible gain parameter-bins awkward"
    mv run/charts moved
    rm -r run
    cd moved
    for script in *.gp; do
        mv "${script%.gp}.svg" before
        expect_equal "$(gnuplot -d "$script" 2>&1)" ""
        cmp before "${script%.gp}.svg"
        expect_in before "Synthetic"
    done
}

test_three_formats_by_default_and_slides_are_16_by_9() {
    make_sweep run
    expect_ok plot run --kind ladder --slides
    expect_lines run/charts/toy-ladder.{svg,png,pdf}
    expect_equal "$(find run/charts -mindepth 1 | wc -l)" 5
    expect_equal "$(head -c 4 run/charts/toy-ladder.pdf)" %PDF
    expect_equal "$(od -An -j16 -N8 --endian=big -tu4 run/charts/toy-ladder.png | xargs)" "1920 1080"
}

test_the_ladder_takes_the_best_setting_and_keeps_its_ratios_when_rungs_are_chosen() {
    make_sweep run
    draw --kind ladder --rung '*/tuned'
    for said in '>1,996<' '>80%<' '>1.25×<' '>vs gpu/cub<' '>block 256, items 8<' 'n = 2²⁸'; do
        expect_in toy-ladder.svg "$said"
    done
    expect_not_in toy-ladder.svg cpu/scalar
    draw --kind ladder --size 16Mi --bins 256
    expect_in toy-ladder.svg 'n = 2²⁴, bins 256'
}

test_throughput_can_be_in_elements() {
    make_sweep run
    draw --kind throughput,ladder --element-rate --size 2^16,2^28
    expect_equal "$(points_of toy-throughput.dat cpu/ceiling)" "65536:10 2.68435e+08:10 "
    expect_in toy-throughput.svg 'throughput (Gelem/s'
    expect_in toy-throughput.gp 'set arrow from first 4194304,'
    expect_not_in toy-ladder.svg GB/s
}

test_sizes_show_the_ceiling_and_the_cache() {
    make_sweep run
    draw --kind throughput
    expect_equal "$(points_of toy-throughput.dat cpu/ceiling)" \
        "4096:80 65536:80 1.04858e+06:80 1.67772e+07:80 2.68435e+08:80 "
    expect_in toy-throughput.svg '32.0 MiB cache'
    expect_in toy-throughput.gp 'set arrow from first 4194304,'
    draw --kind throughput --size 2^12,2^16
    expect_in toy-throughput.svg "all sizes fit in the CPU's 8.00 MiB cache and fit in the GPU's 32.0 MiB"
}

test_the_crossover_is_found_or_denied() {
    make_sweep run
    draw --kind crossover
    expect_in toy-crossover.svg 'without transfers: the GPU is faster from n = 2¹⁶'
    expect_in toy-crossover.svg 'with transfers: none in this range; the CPU is faster'
    expect_not_in toy-crossover.svg ceiling
    draw --kind crossover --scope kernel --size 2^16..2^28
    expect_in toy-crossover.svg 'none in this range; the GPU is faster'
    expect_in toy-crossover.svg 'not measured with transfers'
}

test_the_crossover_tells_of_a_lead_that_was_lost_and_of_a_close_finish() {
    start_run run
    local pair
    for pair in 1024:2 65533:0.5 65536:0.5 262144:0.5 1048576:1.01; do
        add_row run cpu/a 1 n="${pair%:*}"
        add_row run gpu/a "${pair#*:}" n="${pair%:*}"
    done
    expect_ok plot run --kind crossover --terminal
    expect_in stdout 'the CPU is faster from n = 2²⁰ (1.01× at 2²⁰, too close to call); the GPU leads from 2¹⁶ to 2¹⁸.'
    expect_match stdout '^ .*\|.*\.b'
}

test_knobs_data_and_awkward_sizes() {
    make_sweep run
    draw --kind knob,heatmap,scaling,gain,awkward
    expect_in toy-knob-block.svg '>gpu/tuned: 256<'
    expect_equal "$(awk '$5 == 1 { print $1 }' toy-knob-block.dat)" 256
    expect_in toy-heatmap-gpu-tuned.svg 'best: block 256, items 8'
    expect_equal "$(points_of toy-scaling.dat cpu/tuned)" "1:5 2:10 4:20 8:40 1:1 2:2 4:4 8:8 "
    expect_equal "$(points_of toy-gain-compressible.dat gpu/tuned)" "0:0.504 100:2.91 "
    expect_match <(points_of toy-awkward.dat gpu/tuned) ':50.7 $'
}

test_a_sweep_in_one_case_is_no_effect_of_size_data_or_parameter() {
    start_run run
    add_row run gpu/a 0.001 n=1048576 bins=16 block=256
    for other in bins=16 n=1048573 n=4096 data=zipf bins=256; do
        add_row run gpu/a 0.002 n=1048576 bins=16 block=128 $other
    done
    add_row run gpu/ceiling 0.001 n=1048576 bins=16 role=ceiling block=256
    for n in 4096 1048576; do add_row run gpu/ceiling 0.002 n=$n bins=16 role=ceiling block=128; done
    draw --kind awkward,time,data,parameter
    expect_equal "$(points_of toy-time.dat gpu/ceiling)" "4096:0.002 1.04858e+06:0.001 "
    expect_match <(points_of toy-awkward.dat gpu/a) ':100 $'
    expect_equal "$(points_of toy-time.dat gpu/a)" "4096:0.002 1.04858e+06:0.002 "
    expect_equal "$(points_of toy-data.dat gpu/a)" "0:4.19 1:4.19 "
    expect_equal "$(points_of toy-parameter-bins.dat gpu/a)" "16:4.19 256:4.19 "
    add_row run gpu/a 0.001 n=1048576 bins=16 block=256 data=zipf
    draw --kind data
    expect_equal "$(points_of toy-data.dat gpu/a)" "0:8.39 1:8.39 "
}

test_each_family_of_a_parameter_has_a_chart_along_its_number() {
    start_run run
    for value in even:32 even:2 skewed:4 skewed:64; do add_row run gpu/a 0.002 bins=$value; done
    draw --kind parameter
    expect_equal "$(points_of toy-parameter-bins-even.dat gpu/a)" "2:4 32:4 "
    expect_equal "$(points_of toy-parameter-bins-skewed.dat gpu/a)" "4:4 64:4 "
    start_run lone
    for value in even:2 skewed:4; do add_row lone gpu/a 0.002 bins=$value; done
    expect_ok plot lone --kind parameter --format svg --out .
    expect_in toy-parameter-bins.svg '>skewed:4<'
}

test_words_as_knobs_operations_as_units_and_failures() {
    start_run run
    add_row run cpu/a 0.004 items=bands unit=op
    add_row run cpu/a 0.002 items=dynamic unit=op
    add_row run cpu/b 0.0001 status=wrong unit=op
    draw
    expect_in toy-knob-items.svg '>cpu/a: dynamic<'
    expect_in toy-ladder.svg 'throughput (Gop/s)'
    expect_in toy-ladder.svg 'cpu/b (wrong)'
    expect_not_in toy-ladder.svg '100 µs'
}

test_a_heat_map_says_where_its_scale_stops() {
    start_run run
    for block in 32 64; do
        add_row run gpu/a 1 block=$block items=4
        add_row run gpu/a 9 block=$block items=8
    done
    draw --kind heatmap
    expect_in toy-heatmap-gpu-a.svg '>≥4×<'
    expect_in toy-heatmap-gpu-a.svg '>2×<'
}

test_a_knob_chosen_by_a_race_was_not_swept() {
    start_run run
    add_row run cpu/a 0.002 threads=1 items=store
    add_row run cpu/a 0.001 threads=2 items=stream
    draw
    expect_lines ./toy-ladder.svg ./toy-scaling.svg
    expect_in toy-ladder.svg '>threads 2<'
}

test_subtitles_say_only_what_bears_on_the_chart() {
    make_sweep run
    draw --kind knob,scaling
    expect_in toy-knob-block.svg '>Synthetic GPU<'
    expect_in toy-scaling.svg '>Synthetic CPU, 8 cores<'
}

test_a_chosen_zero_is_said_and_a_switch_that_is_off_is_not() {
    expect_ok run scan mandelbrot --size 64 --centre-y 0 --rung cpu/scalar,cpu/openmp --samples 1 \
        --no-charts --out run
    draw --kind ladder
    expect_in mandelbrot-ladder.svg 'centre-y 0,'
    expect_in scan-ladder.svg 'type u32, cold cache'
}

test_unlike_datasets_are_not_crowded_by_a_family_or_by_lone_points() {
    start_run run
    for data in runs:16 image runs:1 runs:4 runs:128; do add_row run cpu/a 1 data=$data; done
    add_row run cpu/once 1 data=image
    draw --kind data
    expect_equal "$(grep -oE '>(runs:[0-9]+|image|cpu/[a-z]+)<' toy-data.svg | tr -d '<>' | xargs)" \
        "image runs:1 runs:128 cpu/a"
    expect_in toy-data.svg 'Only the ends'
    expect_in toy-data.svg 'only one point'
    expect_in toy-data-runs.svg '>16<'
}

test_machines_side_by_side() {
    make_sweep run
    make_sweep other "Other GPU" 2
    draw other --kind machines,ladder
    expect_lines ./toy-machines.svg ./run-toy-ladder.svg ./other-toy-ladder.svg
    for said in 'Synthetic GPU' 'Other GPU' ' 40.0<' ' 80.0<'; do
        expect_in toy-machines.svg "$said"
    done
    start_run apart
    add_row apart cpu/tuned 1 n=7
    draw apart other --kind machines
    expect_in toy-machines.svg 'Runs without this case: apart<'
    expect_in toy-machines.svg 'run other, 8 cores'
}

test_all_cases_are_named_apart() {
    make_sweep run
    draw --kind ladder --all-cases --size 2^24 --data uniform --scope kernel
    expect_lines ./toy-ladder-bins-16.svg ./toy-ladder-bins-256.svg
}

test_the_terminal_gets_text_and_no_files() {
    make_sweep run
    expect_ok plot run --terminal --kind ladder,time,heatmap
    expect_match stdout 'gpu/tuned #+ +1,996 +1.08 ms +80% +1.25×'
    expect_match stdout '^ +1 ms .*[a-d]'
    expect_in stdout '*1.08 ms'
    [ ! -e run/charts ]
}

test_a_kind_that_was_asked_for_and_cannot_be_drawn_is_named() {
    make_sweep run
    draw --kind ladder,time --size 2^12
    expect_lines ./toy-ladder.svg
    expect_equal "$(cat stderr)" "rungs: not drawn: the time chart needs two sizes or more"
}

test_bad_usage() {
    make_sweep run
    expect_rejected "name a results folder" plot
    expect_rejected "nowhere/results.csv" plot nowhere
    expect_rejected "did you mean ladder" plot run --kind lader
    expect_rejected "unknown format 'gif'" plot run --format gif
    expect_rejected "did you mean gpu/tuned" plot run --rung gpu/tunned
    expect_rejected "unknown size '7'" plot run --size 7
    expect_rejected "no row matches" plot run --size 2^12 --data zipf
    expect_rejected "needs two sizes" plot run --kind time --size 2^12
    expect_rejected "writes no files" plot run --terminal --slides
    expect_rejected "is a file" plot run --out run/results.csv
    without_gnuplot expect_rejected "gnuplot is not installed" plot run
    [ ! -e run/charts ]
}

run_tests
