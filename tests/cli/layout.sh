#!/usr/bin/env bash
# What may include what: see docs/contributing/architecture.md.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

# includes FOLDER...: a line "FILE INCLUDED" for each of the project's own includes.
includes() {
    (cd "$SOURCE_ROOT" && grep -rE '^#include "' --include='*.[ch]' --include='*.cu' --include='*.cuh' \
        --include='*.cpp' "$@") | sed -E 's/:#include "([^"]*)".*/ \1/; s,^common/,,'
}

# expect_none PATTERN FOLDER...
expect_none() {
    includes "${@:2}" >all
    [ -s all ] || die "nothing is included in ${*:2}"
    ! grep -E "$1" all >stdout || die "these includes break the layout"
}

test_no_module_includes_itself_by_way_of_others() {
    includes common cpu driver gpu plots suites | sed -E 's/\.[a-z]+( |$)/\1/g' >pairs
    tsort pairs >/dev/null 2>stderr || die "there is a circle"
}

test_each_folder_includes_only_what_it_may() {
    expect_none ' (cpu|gpu|suites|driver|plots)/' common
    expect_none ' (cpu|gpu|suites)/' driver plots
    expect_none ' (gpu|driver|plots)/' cpu
    expect_none ' (cpu|driver|plots)/' gpu
    expect_none ' (cpu|gpu|driver|plots)/' suites
}

test_the_built_in_problems_use_the_public_interface_alone() {
    expect_none '^[^ ]* (model|datasets|support|results|timing)/' --exclude='*lesson*' suites
}

run_tests
