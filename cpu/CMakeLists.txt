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

if(RUNGS_PROGRAM)
  add_library(rungs_std_par INTERFACE)
  find_package(TBB QUIET)
  if(TBB_FOUND AND TBB_VERSION VERSION_GREATER_EQUAL 2021)
    target_link_libraries(rungs_std_par INTERFACE TBB::tbb)
    target_compile_definitions(rungs_std_par INTERFACE RUNGS_HAVE_TBB=1)
    set_property(TARGET rungs_std_par PROPERTY RUNGS_FLAGS -DRUNGS_HAVE_TBB=1)
  else()
    message(STATUS "oneTBB was not found: cpu/std-par will report as skipped")
    target_compile_definitions(rungs_std_par INTERFACE RUNGS_HAVE_TBB=0)
    set_property(TARGET rungs_std_par PROPERTY RUNGS_FLAGS -DRUNGS_HAVE_TBB=0)
  endif()
endif()

rungs_add_ladders()
