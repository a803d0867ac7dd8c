# librungs's tuned scan and reduction, for two operators of your own:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=WHERE_RUNGS_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(operators LANGUAGES C)

find_package(rungs REQUIRED)

add_executable(operators operators.c)
rungs_add_operator(operators argmax ../operators/argmax.h)
rungs_add_operator(operators recurrence ../operators/recurrence.h)

# For the program's own calls to cudaMalloc and the like.
if(CMAKE_CUDA_COMPILER_LOADED)
  target_include_directories(operators SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endif()
