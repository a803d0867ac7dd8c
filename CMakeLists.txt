cmake_minimum_required(VERSION 3.22)
project(rungs VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Ladders of CPU and GPU implementations, checked and timed")

option(RUNGS_CUDA "Build the GPU rungs where nvcc is found" ON)
option(RUNGS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RUNGS_WERROR "Treat compiler warnings as errors" OFF)
set(RUNGS_SANITIZE "" CACHE STRING "Host sanitizers, such as address,undefined or thread")

include(cmake/Toolchain.cmake)
include(cmake/Ladder.cmake)
include(cmake/Embed.cmake)
include(cmake/Bundle.cmake)

find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(benchmark 1.6 REQUIRED)

add_subdirectory(common)
add_subdirectory(cpu)
if(RUNGS_HAVE_CUDA)
  add_subdirectory(gpu)
endif()
add_subdirectory(plots)
add_subdirectory(suites)

if(RUNGS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
