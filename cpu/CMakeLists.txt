# The CPU ladders.

# rungs_add_per_isa(ADD SOURCE ...) calls rungs_add_kernel or rungs_add_part for SOURCE once per
# instruction set; see simd/vector.h.
function(rungs_add_per_isa add source)
  cmake_language(CALL ${add} ${source} ${ARGN})
  if(RUNGS_X86)
    foreach(bytes 32 64)
      cmake_language(CALL ${add} ${source} SIMD_BYTES ${bytes} ${ARGN})
    endforeach()
  endif()
endfunction()

# A scalar rung's loops become neither vector code nor calls to memset.
function(rungs_add_scalar_rung source)
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
               -fno-tree-vectorize -fno-tree-slp-vectorize -fno-builtin)
  rungs_add_rung(${source} ${ARGN})
endfunction()

function(rungs_add_x86_rung source)
  if(RUNGS_X86)
    rungs_add_rung(${source} ${ARGN})
  endif()
endfunction()

# A target for a baseline whose LIBRARY is optional. Its sources see MACRO as 1 or 0, and are
# compiled with any further options.
function(rungs_add_optional target found library macro absence)
  add_library(${target} INTERFACE)
  if(found)
    target_link_libraries(${target} INTERFACE ${library})
    set(flags -D${macro}=1 ${ARGN})
  else()
    message(STATUS "${absence}")
    set(flags -D${macro}=0)
  endif()
  target_compile_options(${target} INTERFACE ${flags})
  set_property(TARGET ${target} PROPERTY RUNGS_FLAGS ${flags})
endfunction()

if(RUNGS_PROGRAM)
  find_package(TBB QUIET)
  if(TBB_VERSION VERSION_LESS 2021)
    set(TBB_FOUND OFF)
  endif()
  # The unsequenced policy vectorises through OpenMP's simd directives.
  rungs_add_optional(rungs_std_par "${TBB_FOUND}" TBB::tbb RUNGS_HAVE_TBB
                     "oneTBB was not found: cpu/std-par will report as skipped" -fopenmp-simd)
  find_package(hwy 1.0.3 QUIET CONFIG)
  rungs_add_optional(rungs_highway "${hwy_FOUND}" hwy::hwy RUNGS_HAVE_HIGHWAY
                     "Highway was not found: cpu/highway will report as skipped")
endif()

rungs_add_ladders()
