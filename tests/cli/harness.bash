# shellcheck shell=bash
# Sourced by every command-line test. A test file defines functions named test_*, and ends with
# run_tests; each runs in its own empty folder, and stops at its first failed command.

set -u -o pipefail
: "${RUNGS:?set RUNGS to the program under test}"
SOURCE_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export SOURCE_ROOT
export RUNGS_CACHE=${RUNGS_BUILD:-$(dirname "$RUNGS")}/test-cache
SKIP_STATUS=77

die() {
    printf 'FAILED: %s\n' "$*" >&2
    [ ! -s stdout ] || head -n 40 stdout | sed 's/^/  stdout: /' >&2
    [ ! -s stderr ] || head -n 40 stderr | sed 's/^/  stderr: /' >&2
    exit 1
}

# Before run_tests: reports the whole file as skipped.
skip() {
    printf 'skipped: %s\n' "$*"
    exit "$SKIP_STATUS"
}

# expect_status N ARGUMENT...: runs rungs, and keeps its output in ./stdout and ./stderr.
expect_status() {
    local wanted=$1 found=0
    shift
    "$RUNGS" "$@" >stdout 2>stderr || found=$?
    [ "$found" = "$wanted" ] || die "rungs $* exited with $found, not $wanted"
}

expect_ok() { expect_status 0 "$@"; }

# expect_rejected TEXT ARGUMENT...: status 2, and one line that holds the text.
expect_rejected() {
    local cause=$1
    shift
    expect_status 2 "$@"
    [ "$(wc -l <stderr)" = 1 ] || die "rungs $* should say one line"
    expect_in stderr "$cause"
}

expect_in() { grep -qF -- "$2" "$1" || die "$1 lacks: $2"; }

expect_match() { grep -qE -- "$2" "$1" || die "nothing in $1 matches: $2"; }

expect_not_in() {
    [ -e "$1" ] || die "there is no $1"
    ! grep -qF -- "$2" "$1" || die "$1 holds: $2"
}

expect_equal() { [ "$1" = "$2" ] || die "found '$1', expected '$2'"; }

# expect_lines LINE...: all of ./stdout.
expect_lines() { expect_equal "$(tr '\n' ' ' <stdout)" "$* "; }

problems() { "$RUNGS" list | sed -n '/^datasets/q; s/^\([a-z][-a-z]*\)\( .*\)\?$/\1/p'; }

run_tests() {
    local name folder failed=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        # Not `if (...)`, in which bash would ignore set -e.
        (
            set -e
            cd "$folder"
            "$name"
        )
        case $? in
        0) echo "ok     $name" ;;
        *) echo "FAILED $name" && failed=1 ;;
        esac
        rm -rf "$folder"
    done
    return "$failed"
}
