#!/usr/bin/env bash
# The installed library: what it exports and needs, and the ways to link it.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/shipping.bash
. "$(dirname "$0")/shipping.bash"

needs nm readelf pkg-config
install_and_move
LIBDIR=$PREFIX/$(cached "$RUNGS_BUILD" CMAKE_INSTALL_LIBDIR)

has_cuda() { [ -e "$PREFIX/include/rungs_cuda.h" ]; }

test_it_exports_what_the_headers_declare_and_no_more() {
    local headers=("$PREFIX/include/rungs.h")
    ! has_cuda || headers+=("$PREFIX/include/rungs_cuda.h")
    sed -nE 's/^RUNGS_API [^(]*\b(rungs_[a-z0-9_]+)\(.*/\1/p' "${headers[@]}" | sort >declared
    nm -D --defined-only "$LIBDIR/librungs.so" | awk '{print $3}' | sort >exported
    expect_in exported rungs_scan_sum_u32
    succeeds diff declared exported
}

test_it_needs_only_the_system_libraries() {
    readelf -d "$LIBDIR/librungs.so" >dynamic
    expect_match dynamic 'SONAME.*\[librungs\.so\.0\]'
    expect_match dynamic 'Flags:.*NODELETE'
    expect_in dynamic '[libc.so.6]'
    expect_equal "$(grep -E 'NEEDED|R(UN)?PATH' dynamic |
        grep -vE '\[(lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so|ld-linux)')" ''
}

test_find_package() {
    succeeds cmake -S "$CONSUMER" -B build -DCMAKE_PREFIX_PATH="$PREFIX"
    succeeds cmake --build build
    expect_consumer_works build/consumer

    local found=no wanted=no
    ! has_cuda || wanted=yes
    ! cmake build -DRUNGS_COMPONENTS=cuda >stdout 2>stderr || found=yes
    expect_equal $found $wanted
}

# expect_on_both_sides PROGRAM ANSWER
expect_on_both_sides() {
    succeeds "$1"
    expect_match stdout "^CPU: $2\$"
    if ! has_cuda; then
        expect_not_in stdout GPU
    elif nvidia-smi -L &>/dev/null; then
        expect_match stdout "^GPU: $2\$"
    else
        expect_in stdout 'GPU: not available'
    fi
}

test_the_examples() {
    cp -r "$SOURCE_ROOT/examples" .
    # One architecture is enough, and quicker.
    CUDAARCHS=$(cached "$RUNGS_BUILD" CMAKE_CUDA_ARCHITECTURES | sed 's/.*;//') \
        succeeds cmake -S examples/library -B build -DCMAKE_PREFIX_PATH="$PREFIX"
    succeeds cmake --build build --parallel 2
    expect_on_both_sides build/filter '102,2 103,1.25 106,4.5'
    expect_on_both_sides build/group_by '3,7.5,4 8,10,10 21,6.75,6'
    expect_on_both_sides build/row_sums '3.5 0 7.25 10'
    expect_example_works build/operators
    nm build/operators >symbols
    if has_cuda; then
        expect_match symbols ' [Tt] rungs_cuda_reduce_argmax$'
        expect_match stdout '^GPU: (the greatest is 9, at 3|not available.*)$'
    else
        expect_not_in stdout GPU
    fi
}

test_pkg_config() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$LIBDIR/pkgconfig pkg-config --cflags --libs rungs)
    succeeds "$CC" "$CONSUMER/consumer.c" "${flags[@]}" -o consumer
    expect_consumer_works env LD_LIBRARY_PATH="$LIBDIR" ./consumer
}

test_the_headers_are_plain_c() {
    local header
    for header in "$PREFIX"/include/rungs*.h; do
        echo "#include \"$header\"" >use.c
        succeeds "$CC" -std=c11 -pedantic -Wall -Wextra -Werror -fsyntax-only use.c
    done
}

run_tests
