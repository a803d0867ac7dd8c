# rungs_add_operator(TARGET NAME HEADER [CPU_ONLY]) gives TARGET librungs's tuned scans and reductions
# for the operator in HEADER (see rungs_operator.h). Its sources then include "rungs_NAME.h", which
# declares the type rungs_NAME_elem, and functions such as rungs_scan_NAME. Where librungs has CUDA
# and there is a CUDA compiler, each has its rungs_cuda_ form too, unless CPU_ONLY is given, and the
# header defines RUNGS_HAS_CUDA_NAME as 1.
#
# The global properties RUNGS_SOURCE_ROOT and RUNGS_OPERATOR_SOURCES say where the kernels are.

cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake")

function(rungs_compile_as_librungs target)
  get_property(root GLOBAL PROPERTY RUNGS_SOURCE_ROOT)
  target_include_directories(${target} PRIVATE "${root}/common/include" "${root}/common" "${root}")
  target_compile_features(${target} PRIVATE c_std_11)
  target_compile_definitions(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>")
  get_property(entries GLOBAL PROPERTY RUNGS_OPERATOR_SOURCES)
  if(NOT entries MATCHES ":[0-9]") # none is for a wider instruction set
    target_compile_definitions(${target} PRIVATE RUNGS_PLAIN_ONLY)
  endif()
  # Optimised whatever the project's build type. A fused multiply-add would change answers.
  target_compile_options(${target} PRIVATE -O3 "$<$<COMPILE_LANGUAGE:C>:-ffp-contract=off>"
                         "$<$<COMPILE_LANGUAGE:CUDA>:-fmad=false>")
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_STANDARD 17
                        C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
endfunction()

function(rungs_add_operator_library target name header)
  get_filename_component(header "${header}" ABSOLUTE)
  if(NOT name MATCHES "^[A-Za-z0-9_]+$" OR NOT EXISTS "${header}")
    message(FATAL_ERROR "rungs_add_operator takes a target, a name made of letters, digits and _, "
                        "and a header that exists; it got '${name}' and '${header}'")
  endif()
  set(library rungs_operator_${name})
  if(TARGET ${library})
    target_link_libraries(${target} PRIVATE ${library})
    return()
  endif()

  get_property(root GLOBAL PROPERTY RUNGS_SOURCE_ROOT)
  get_property(entries GLOBAL PROPERTY RUNGS_OPERATOR_SOURCES)
  set(made "${CMAKE_CURRENT_BINARY_DIR}/${library}")
  set(runtime)
  set(kernels)
  set(has_cuda 0)
  foreach(entry IN LISTS entries)
    string(REGEX MATCH "(.*):(.*)" entry "${entry}")
    set(path "${CMAKE_MATCH_1}")
    set(bytes "${CMAKE_MATCH_2}")
    if(path MATCHES ^cpu/runtime/)
      list(APPEND runtime "${root}/${path}")
    elseif(bytes)
      file(CONFIGURE OUTPUT "${made}/simd${bytes}/${path}" CONTENT
           "#define SIMD_BYTES ${bytes}\n#include \"${root}/${path}\"\n")
      list(APPEND kernels "${made}/simd${bytes}/${path}")
    elseif(path MATCHES ^cpu/)
      list(APPEND kernels "${root}/${path}")
    elseif(CMAKE_CUDA_COMPILER_LOADED AND NOT CPU_ONLY IN_LIST ARGN)
      list(APPEND kernels "${root}/${path}")
      set(has_cuda 1)
    endif()
  endforeach()

  # librungs keeps its thread pool to itself, so the project's operators share another.
  if(NOT TARGET rungs_operator-runtime)
    find_package(Threads REQUIRED)
    add_library(rungs_operator-runtime STATIC ${runtime})
    rungs_compile_as_librungs(rungs_operator-runtime)
    target_link_libraries(rungs_operator-runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
    # As for librungs, the threads outlive a dlclose.
    target_link_options(rungs_operator-runtime INTERFACE "$<HOST_LINK:LINKER:-z,nodelete>")
  endif()

  file(CONFIGURE OUTPUT "${made}/include/rungs_${name}.h" @ONLY CONTENT [[
/* Written by rungs_add_operator. The operator's names get a prefix, so that a file can use several. */
#pragma once
#include "rungs_operator.h"
#define elem rungs_@name@_elem
#define identity rungs_@name@_identity
#define combine rungs_@name@_combine
#include "@header@"
#undef elem
#undef identity
#undef combine
#undef RUNGS_FIELDS
#undef RUNGS_FROM_SAMPLE
#undef RUNGS_COMMUTES
#undef RUNGS_TOLERANCE
#define RUNGS_HAS_CUDA_@name@ @has_cuda@
RUNGS_DECLARE_OPERATOR(@name@, rungs_@name@_elem)
]])
  add_library(${library} STATIC ${kernels})
  rungs_compile_as_librungs(${library})
  target_compile_definitions(${library} PRIVATE RUNGS_USER_OPERATOR RUNGS_SUFFIX=${name}
                             "RUNGS_VARIANT_HEADER=\"${header}\"")
  target_include_directories(${library} INTERFACE "${made}/include")
  target_link_libraries(${library} PUBLIC rungs::rungs m PRIVATE rungs_operator-runtime)
  target_link_libraries(${target} PRIVATE ${library})
endfunction()

# A target that was made before CUDA was enabled has no architectures, and could not link its code.
function(rungs_tell_targets_of_cuda)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    if("${architectures}" STREQUAL "")
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
    endif()
  endforeach()
endfunction()

# A macro, so that it can enable CUDA in a project that declared only C.
macro(rungs_add_operator)
  get_property(rungs_gpu_sources GLOBAL PROPERTY RUNGS_OPERATOR_SOURCES)
  list(FILTER rungs_gpu_sources INCLUDE REGEX ^gpu/)
  if(rungs_gpu_sources AND NOT CMAKE_CUDA_COMPILER_LOADED AND NOT "${ARGV}" MATCHES ";CPU_ONLY$")
    if(CMAKE_CURRENT_FUNCTION)
      message(NOTICE "rungs_add_operator cannot enable CUDA from inside a function. For the GPU "
                     "functions, call enable_language(CUDA) first.")
    else()
      rungs_enable_cuda(rungs_enabled_cuda)
      rungs_tell_targets_of_cuda()
    endif()
  endif()
  rungs_add_operator_library(${ARGV})
endmacro()
