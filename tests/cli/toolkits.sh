#!/usr/bin/env bash
# Configuring with cards and toolkits that this machine does not have, and what a short build allows.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/shipping.bash
. "$(dirname "$0")/shipping.bash"

unset CUDACXX CUDAARCHS CUDAHOSTCXX

# pretend RELEASE ARCHITECTURES CARDS: an nvcc that compiles nothing, and an nvidia-smi.
pretend() {
    mkdir -p bin
    cat >bin/nvcc <<END
#!/bin/sh
case \$1 in
--version) echo "Cuda compilation tools, release $1, V$1.1" ;;
--list-gpu-arch) printf 'compute_%s\n' $2 ;;
*) [ -z "\$REFUSAL" ] || { echo "\$REFUSAL" >&2; exit 1; } ;;
esac
END
    printf '#!/bin/sh\n[ -n "%s" ] && printf "%%s\\n" %s\n' "$3" "$3" >bin/nvidia-smi
    chmod +x bin/*
    [[ $PATH == "$PWD/bin:"* ]] || PATH=$PWD/bin:$PATH
}

# choose [OPTION...]: only the choice, since CMake could not enable a pretended toolkit.
choose() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(choice NONE)
include("$SOURCE_ROOT/cmake/Cuda.cmake")
rungs_choose_cuda(objection)
message(NOTICE "\${objection}")
END
    cmake -B build "$@" >stdout 2>stderr
}

configure() { succeeds cmake -S "$SOURCE_ROOT" -B build -DRUNGS_PROGRAM=OFF "$@"; }

expect_architectures() { expect_equal "$(cached build CMAKE_CUDA_ARCHITECTURES)" "$1"; }

expect_cpu_alone() {
    expect_in stderr 'for the CPU alone'
    expect_in stderr "$1"
    expect_equal "$(grep -cE '^(CMAKE_CUDA_(COMPILER|ARCHITECTURES)|RUNGS_NVCC)' build/CMakeCache.txt)" 0
}

test_a_useless_toolkit_leaves_the_cpu_and_says_why() {
    pretend 11.8 '35 70 90' 8.0
    configure
    expect_cpu_alone 'CUDA 11.8 is older than 12'
    pretend 13.0 '75 90 120' 7.0
    REFUSAL='unsupported GNU version!' configure
    expect_cpu_alone 'unsupported GNU version!'
    configure
    expect_cpu_alone 'no longer builds for your sm_70 card'
}

test_the_choice_follows_the_cards() {
    pretend 12.0 '50 70 80 90 87' 12.0
    choose
    expect_architectures 90-virtual
    expect_in stderr 'does not know your sm_120 card'
    pretend 13.0 '75 80 86 90 120' '7.0 8.6 8.6 12.0'
    choose
    expect_architectures '86;120'
    pretend 13.0 '75 80 86 90 120' ''
    choose
    expect_architectures '75-real;80;90'
}

test_a_short_build_does_not_bind_later_ones() {
    pretend 13.0 '75 80 86 90' ''
    choose -DRUNGS_WITHOUT_CARD=one
    expect_architectures 90
    choose -DRUNGS_WITHOUT_CARD=none
    expect_architectures ''
    expect_in stderr 'no card was found'
    pretend 13.0 '75 80 86 90' 8.6
    choose
    expect_architectures 86
}

test_the_users_own_choice_stays_unless_it_is_unknown() {
    pretend 13.0 '75 80 86 90' 8.6
    choose
    choose -DCMAKE_CUDA_ARCHITECTURES=86
    pretend 13.0 '75 80 86 90' 9.0
    choose
    expect_architectures 86
    ! choose -DCMAKE_CUDA_ARCHITECTURES=70-real || die "sm_70 was accepted"
    expect_in stderr 'does not know'
    choose
    expect_architectures 90
}

test_a_short_build_is_neither_installed_nor_packaged_in_part() {
    pretend 13.0 '75 80 90' ''
    configure -DRUNGS_WITHOUT_CARD=none
    ! cmake --install build --prefix prefix >stdout 2>stderr || die "nothing built was installed"
    expect_in stderr '--target rungs_library'
    [ ! -e prefix ] || die "something was installed"
    ! cpack --config build/CPackConfig.cmake -G TGZ >stdout 2>stderr || die "a part was packaged"
    expect_in stderr 'lacks the GPU code'
    expect_in stderr -DRUNGS_WITHOUT_CARD=portable
}

run_tests
