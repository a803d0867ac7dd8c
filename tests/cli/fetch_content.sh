#!/usr/bin/env bash
# A project that fetches Rungs gets the library, and nothing else of ours.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/shipping.bash
. "$(dirname "$0")/shipping.bash"

needs git

test_fetch_content() {
    # Only what the library is made from, as it is in the working tree.
    git init -q -b main origin
    cp -r "$SOURCE_ROOT"/{CMakeLists.txt,cmake,common,cpu,packaging,suites} origin
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm copy

    succeeds cmake -S "$CONSUMER" -B build -DRUNGS_URL="file://$PWD/origin" -DRUNGS_CUDA=OFF \
        -DCMAKE_DISABLE_FIND_PACKAGE_{benchmark,OpenMP,TBB,PNG,JPEG}=ON -DCMAKE_C_FLAGS=
    expect_equal "$(cached build CMAKE_BUILD_TYPE)$(cached build CMAKE_CXX_COMPILER)" ''
    [ ! -e build/compile_commands.json ] || die "our settings reached the consumer"

    succeeds cmake build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    grep '"command".*/cpu/runtime/pool\.c' build/compile_commands.json >ours
    expect_in ours -O3
    grep '"command".*/consumer\.c' build/compile_commands.json | tr ' ' '\n' | grep '^-' >theirs
    expect_equal "$(grep -vE '^(-I.*/common/include|-o|-c)$' theirs)" ''

    succeeds cmake build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG= -DRUNGS_PLAIN_ONLY=ON \
        -DRUNGS_EXAMPLES="$SOURCE_ROOT/examples"
    succeeds cmake --build build --parallel 2
    expect_consumer_works build/consumer
    expect_example_works build/operators
    succeeds cmake --install build --prefix installed
    expect_equal "$(find installed ! -type d)" installed/bin/consumer
}

run_tests
