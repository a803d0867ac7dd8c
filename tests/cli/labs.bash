# shellcheck shell=bash
# Helpers for tests of labs. Sourced after harness.bash.

command -v "${CC:-cc}" >/dev/null || skip "there is no C compiler"
command -v python3 >/dev/null || skip "there is no python3 to read CSV and JSON"

LABS=$SOURCE_ROOT/examples/labs

# marks FOLDER COLUMN...: those cells of every row of grades.csv, joined by |.
marks() {
    python3 -S - "$@" <<'END'
import csv, sys
for row in csv.DictReader(open(sys.argv[1] + "/grades.csv", encoding="utf-8", newline="")):
    print("|".join(row[name] for name in sys.argv[2:]))
END
}

# expect_marks FOLDER "COLUMN..." ROW...
expect_marks() {
    local folder=$1 columns
    read -ra columns <<<"$2"
    shift 2
    expect_equal "$(marks "$folder" "${columns[@]}")" "$(printf '%s\n' "$@")"
}

# Holds each file to the fields and values of gradescope-autograders.readthedocs.io/en/latest/specs.
expect_gradescope_results() {
    python3 -S - "$@" <<'END' || die "not what Gradescope specifies: $*"
import json, sys
number, seen = (int, float), ("hidden", "after_due_date", "after_published", "visible")
formats = ("text", "html", "simple_format", "md", "ansi")
def holds(found, **fields):
    for key, value in found.items():
        wanted = fields[key]
        by_type = isinstance(wanted, type) or wanted is number
        assert isinstance(value, wanted) if by_type else value in wanted, key
def refuse(constant):
    raise ValueError(constant)
for path in sys.argv[1:]:
    top = json.load(open(path, encoding="utf-8"), parse_constant=refuse)
    holds(top, score=number, execution_time=number, output=str, output_format=formats,
          test_output_format=formats, test_name_format=formats, visibility=seen,
          stdout_visibility=seen, extra_data=dict, tests=list, leaderboard=list)
    for test in top["tests"]:
        holds(test, score=number, max_score=number, status=("passed", "failed"), name=str,
              name_format=formats, number=str, output=str, output_format=formats, tags=list,
              visibility=seen, extra_data=dict)
    for entry in top["leaderboard"]:
        holds(entry, name=str, value=number, order=("asc", "desc"))
    assert top["tests"] and top["score"] == sum(test["score"] for test in top["tests"])
END
}

# small_lab LINE...: ./lab, with the in-place scan's adapter and these groups.
small_lab() {
    mkdir -p lab
    cp "$LABS/in-place-scan/adapter.c" lab
    printf '%s\n' 'problem scan' 'files sums.c' 'adapter adapter.c' 'ladder cpu/scalar' "$@" >lab/lab.txt
}

# hand_in FOLDER [CODE]: a right answer to it in class/FOLDER, which runs the code first.
hand_in() {
    mkdir -p "class/$1"
    printf '#include <%s.h>\n' assert signal stdint stdio stdlib unistd >"class/$1/sums.c"
    printf 'void prefix_sums(uint32_t *values, size_t count) {\n%s\n%s\n}\n' "${2:-}" \
        'for (size_t i = 1; i < count; i++) values[i] += values[i - 1];' >>"class/$1/sums.c"
}
