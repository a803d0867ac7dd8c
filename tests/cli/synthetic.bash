# Synthetic results for the tests of plot, report and compare. The times come from a formula, so that
# a test knows what a chart or a verdict must say. Sourced after harness.bash.

SYNTHETIC_HEADER=problem,rung,role,data,n,cache,scope,bins,block,items,threads,status,detail
SYNTHETIC_HEADER+=,samples,median_s,min_s,q1_s,q3_s,bytes,unit,of_ceiling,throttle

# start_run DIR [GPU]: a folder with no rows yet.
start_run() {
    mkdir -p -- "$1"
    printf '%s\r\n' "$SYNTHETIC_HEADER" >"$1/results.csv"
    printf '%s\n' 'format: 1' 'parameter_columns: bins' 'knob_columns: block,items,threads' \
        'cpu: Synthetic CPU' 'cpu_cores: 8' 'cpu_cache_bytes: 8388608' \
        "gpu: ${2:-Synthetic GPU}" 'gpu_cache_bytes: 33554432' >"$1/machine.txt"
}

# add_row DIR RUNG SECONDS [NAME=CELL...]: one row of 8 bytes an element, with a spread of 1%.
add_row() {
    local folder=$1 rung=$2 seconds=$3
    local problem=toy role=rung data=uniform n=1000000 scope=kernel status=ok
    local bins='' block='' items='' threads='' detail='' unit=B
    shift 3
    [ $# = 0 ] || local "$@"
    printf '%s,' "$problem" "$rung" "$role" "$data" "$n" cold "$scope" "$bins" "$block" "$items" \
        "$threads" "$status" "$detail" 15 >>"$folder/results.csv"
    LC_ALL=C awk -v t="$seconds" -v n="$n" -v unit="$unit" 'BEGIN {
        printf "%g,%g,%g,%g,%.0f,%s,,\r\n", t, 0.99 * t, 0.995 * t, 1.005 * t, 8 * n, unit
    }' >>"$folder/results.csv"
}

# make_sweep DIR [GPU [SPEED]]: a problem with something for every kind of chart. gpu/tuned is best
# at block 256 and items 8, with 1.25 times gpu/cub's bandwidth and 80% of the ceiling's. It passes
# the CPU between 2^12 and 2^16, and with transfers never does.
make_sweep() {
    start_run "$1" "${2:-}"
    LC_ALL=C awk -v speed="${3:-1}" '
        function time_of(rung, rate, t) {
            t = 8 * n / (rate * speed * 1e9)
            return rung ~ /^cpu/ ? t : t + 2e-6 + (scope == "kernel" ? 0 : 8 * n / 2e10)
        }
        function row(rung, role, rate, knobs, t) {
            t = time_of(rung, rate)
            printf "toy,%s,%s,%s,%d,cold,%s,%d,%s,ok,,15,%g,%g,%g,%g,%.0f,B,%g,\r\n", rung, role, data,
                   n, scope, bins, knobs, t, 0.99 * t, 0.995 * t, 1.005 * t, 8 * n,
                   time_of(rung, rung ~ /^cpu/ ? 80 : 2500) / t
        }
        function ladder(swept, gain, threads, block, items) {
            row("cpu/scalar", "rung", 5, ",,")
            for (threads = swept ? 1 : 8; threads <= 8; threads *= 2)
                row("cpu/tuned", "rung", 5 * threads, ",," threads)
            row("cpu/ceiling", "ceiling", 80, ",,")
            row("gpu/raw", "rung", 1000, ",,")
            for (block = 128; block <= 512; block *= 2)
                for (items = 4; items <= 8; items *= 2)
                    if (swept || block == 256 && items == 8)
                        row("gpu/tuned", "rung", gain * (block == 256 ? 250 : 200) * items,
                            block "," items ",")
            row("gpu/cub", "baseline", 1600, ",,")
            row("gpu/ceiling", "ceiling", 2500, ",,")
        }
        BEGIN {
            data = "uniform"; bins = 16
            for (n = 2^12; n <= 2^28; n *= 16) {
                scope = "end-to-end"; ladder(0, 1)
                scope = "kernel"; ladder(n == 2^28, 1)
            }
            n = 2^24 - 3; ladder(0, 0.5)
            n = 2^24
            bins = 256; ladder(0, 0.9)
            bins = 16
            data = "zipf"; ladder(0, 0.7)
            data = "compressible:100"; ladder(0, 1.5)
            data = "compressible:0"; ladder(0, 0.25)
        }' >>"$1/results.csv"
}

# without_gnuplot COMMAND...: runs an expect_ helper with no gnuplot on the program's path.
without_gnuplot() {
    printf '#!/bin/sh\nPATH=/nonexistent exec "%s" "$@"\n' "$RUNGS" >bare-rungs
    chmod +x bare-rungs
    RUNGS=$PWD/bare-rungs "$@"
}

# Names that gnuplot, a shell, a browser or a spreadsheet would run, as CSV cells. Each would leave a
# file named `ran` behind.
# shellcheck disable=SC2016
AWKWARD_NAMES=('`touch ran`' '< touch ran' '| touch ran' '"a""; system(""touch ran""); #"'
    "x'.system('touch ran').'" "'=1+1" "}{{title}}@x %s%n\\" '<script>document.write(6*7)</script>'
    $'bad\xff\x01bytes')
export AWKWARD_NAMES
