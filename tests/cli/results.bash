# shellcheck shell=bash
# Helpers for tests that read results.csv. Sourced after harness.bash.

FAULTY_CPU=${RUNGS_BUILD:?}/tests/faulty/faulty_cpu.so
export FAULTY_CPU

# cells FOLDER COLUMN...: those cells of every row, joined by spaces. Quoted cells read as "_".
cells() {
    local folder=$1
    shift
    tr -d '\r' <"$folder/results.csv" | sed -E 's/"([^"]|"")*"/_/g' | awk -F, -v wanted="$*" '
        NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i; count = split(wanted, names, " "); next }
        { for (i = 1; i <= count; i++) printf "%s%s", $place[names[i]], i < count ? " " : "\n" }'
}

# expect_cells FOLDER "COLUMN..." ROW...
expect_cells() {
    local folder=$1 columns=$2
    shift 2
    expect_equal "$(cells "$folder" "$columns")" "$(printf '%s\n' "$@")"
}

has_gpu() { "$RUNGS" list scan | grep '^gpu: ' >/dev/null; }
