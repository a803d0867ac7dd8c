# shellcheck shell=bash
# Helpers for tests of what is installed, packaged and fetched. Sourced after harness.bash.

export CONSUMER=$SOURCE_ROOT/tests/consumer

# cached FOLDER NAME: a setting of that CMake build.
cached() { sed -n "s/^$2:[A-Z]*=//p" "$1/CMakeCache.txt"; }

needs() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# succeeds COMMAND...: any program, with its output in ./stdout and ./stderr.
succeeds() { "$@" >stdout 2>stderr || die "$* exited with $?"; }

expect_consumer_works() {
    succeeds "$@"
    expect_lines 0 3 4 11 11
}

expect_example_works() {
    succeeds "$@"
    expect_in stdout 'CPU: the greatest is 9, at 3'
    expect_in stdout 'moving average: 2 5 3.5 6.25 7.625'
}

# Installs, then moves the tree to $PREFIX, so that nothing can rely on where it was put.
install_and_move() {
    PREFIX=$(mktemp -d)
    trap 'rm -rf "$PREFIX"' EXIT
    DESTDIR=$PREFIX/first cmake --install "$RUNGS_BUILD" --prefix /gone >/dev/null || exit 1
    mv "$PREFIX"/first/gone/* "$PREFIX" && rm -r "$PREFIX/first"
}

[ -z "$(cached "$RUNGS_BUILD" RUNGS_SANITIZE)" ] || skip "a sanitized build is not for shipping"
CC=$(cached "$RUNGS_BUILD" CMAKE_C_COMPILER)
export CC=${CC:-cc}
