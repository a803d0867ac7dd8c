#!/usr/bin/env bash
# CPack's .deb and tarball.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/shipping.bash
. "$(dirname "$0")/shipping.bash"

needs cpack dpkg-deb dpkg-shlibdeps file

# Told of Makefiles, CPack would first run make, while other tests are using the build.
pack() {
    succeeds cpack --config "$RUNGS_BUILD/CPackConfig.cmake" -D CPACK_CMAKE_GENERATOR=Ninja -G "$1" \
        -D RUNGS_PARTIAL_PACKAGE=ON -B "$PWD"
}

expect_usable_prefix() {
    RUNGS=$1/bin/rungs expect_ok apply scan --data - <<<'3 1 7'
    expect_lines 3 4 11
    succeeds "$CC" "$CONSUMER/consumer.c" -I "$1/include" -o consumer \
        "$(find "$1" -name librungs.so)"
    expect_consumer_works env LD_LIBRARY_PATH="$(find "$1" -name librungs.so.0 -printf %h)" ./consumer
}

test_the_deb() {
    pack DEB
    dpkg-deb --field rungs_*.deb >control
    expect_match control '^Depends: .*libbenchmark.*libgomp.*libjpeg.*libpng'
    expect_match control '^Recommends: gnuplot'
    expect_not_in control nvidia
    dpkg-deb --extract rungs_*.deb root
    expect_usable_prefix root/usr
}

test_the_tarball() {
    pack TGZ
    mkdir root
    tar -xzf rungs-*.tar.gz -C root --strip-components=1
    expect_usable_prefix root
}

run_tests
