# The CPU ladders.

# rungs_add_per_isa(ADD SOURCE ...) calls rungs_add_kernel or rungs_add_part for SOURCE once per
# instruction set; see simd/vector.h.
function(rungs_add_per_isa add source)
  cmake_language(CALL ${add} ${source} ${ARGN})
  if(RUNGS_X86)
    foreach(bytes 32 64)
      set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/simd${bytes}/${source}")
      file(CONFIGURE OUTPUT "${wrapper}" CONTENT
           "#define SIMD_BYTES ${bytes}\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/${source}\"\n")
      cmake_language(CALL ${add} "${wrapper}" ${ARGN})
    endforeach()
  endif()
endfunction()

# A scalar rung's loops become neither vector code nor calls to memset.
function(rungs_add_scalar_rung source)
  rungs_add_rung(${source} ${ARGN})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
               -fno-tree-vectorize -fno-tree-slp-vectorize -fno-builtin)
endfunction()

function(rungs_add_x86_rung source)
  if(RUNGS_X86)
    rungs_add_rung(${source} ${ARGN})
  endif()
endfunction()

if(RUNGS_PROGRAM)
  add_library(rungs_std_par INTERFACE)
  find_package(TBB QUIET)
  if(TBB_FOUND AND TBB_VERSION VERSION_GREATER_EQUAL 2021)
    target_link_libraries(rungs_std_par INTERFACE TBB::tbb)
    target_compile_definitions(rungs_std_par INTERFACE RUNGS_HAVE_TBB=1)
  else()
    message(STATUS "oneTBB was not found: cpu/std-par will report as skipped")
    target_compile_definitions(rungs_std_par INTERFACE RUNGS_HAVE_TBB=0)
  endif()
endif()

add_subdirectory(runtime)
add_subdirectory(ceilings)
add_subdirectory(scan)
add_subdirectory(compact)
add_subdirectory(histogram)
add_subdirectory(rle-encode)
add_subdirectory(rle-decode)
add_subdirectory(reduce)
add_subdirectory(reduce-by-tag)
add_subdirectory(mandelbrot)
add_subdirectory(bdi)
add_subdirectory(bdi-encode)
add_subdirectory(bdi-decode)
add_subdirectory(bdi-sum)
