#!/usr/bin/env bash
# A disk that is really full, or read-only, gets one clear line, and nothing on it is lost.
if [ -z "${RUNGS_OWN_MOUNTS:-}" ] && unshare -rm mount -t tmpfs none /mnt 2>/dev/null; then
    RUNGS_OWN_MOUNTS=1 exec unshare -rm bash "$0"
fi
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
[ -n "${RUNGS_OWN_MOUNTS:-}" ] || skip "a private file system cannot be mounted here"
command -v gnuplot >/dev/null || skip "gnuplot is not installed"

RUN=(run scan --rung 'cpu/scalar,cpu/tuned' --size 1..64 --samples 3 --no-charts --out disk/run)
FULL='No space left on device'

mount_disk() {
    mkdir disk
    mount -t tmpfs -o size=2m none disk
    trap 'umount disk' EXIT
}

fill_disk() { ! cat /dev/zero >disk/filler 2>/dev/null; }

fingerprint() { find disk ! -name filler | sort && find disk -type f ! -name filler -exec cat {} + | cksum; }

save_everything() {
    expect_ok "${RUN[@]}"
    expect_ok plot disk/run --kind ladder --format svg
    expect_ok report disk/run
    ln -s run/report.html disk/link.html
    expect_ok apply scan --data uniform --size 100 -o disk/sums.npy
    fingerprint >before
}

expect_nothing_is_replaced() {
    expect_rejected "cannot write in disk/run/charts: $1" plot disk/run
    expect_rejected "cannot write disk/run/report.html: $1" report disk/run
    expect_rejected "cannot write disk/link.html: $1" report disk/run --size 8 -o disk/link.html
    expect_rejected "cannot write disk/sums.npy: $1" apply scan --data uniform --size 1e4 -o disk/sums.npy
    fingerprint | diff before -
}

test_a_full_disk() {
    mount_disk
    save_everything
    fill_disk
    expect_nothing_is_replaced "$FULL"
    expect_rejected 'the timings are saved' run --resume --out disk/run
    fingerprint | diff before -
}

test_a_read_only_disk() {
    mount_disk
    save_everything
    mount -o remount,bind,ro disk
    expect_nothing_is_replaced 'Read-only file system'
    expect_rejected 'Read-only file system' run --resume --out disk/run
}

test_a_run_that_could_not_begin_can_be_given_again() {
    mount_disk
    fill_disk
    expect_rejected "$FULL" "${RUN[@]}"
    rm disk/filler
    expect_ok "${RUN[@]}"
    expect_equal "$(grep -c ',ok,' disk/run/results.csv)" 14
}

run_tests
