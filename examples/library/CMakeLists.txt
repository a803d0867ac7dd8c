# Programs that call librungs, the first with two operators of its own:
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

# These need only library calls, and CUDA's runtime for their memory on the card.
find_package(CUDAToolkit QUIET)
foreach(program filter group_by row_sums)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE rungs::rungs)
  if(rungs_cuda_FOUND AND CUDAToolkit_FOUND)
    target_compile_definitions(${program} PRIVATE WITH_CUDA)
    target_link_libraries(${program} PRIVATE CUDA::cudart_static)
  endif()
endforeach()
