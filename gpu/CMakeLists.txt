# The GPU ladders.

rungs_add_kernel(runtime/errors.cu)
# rungs_add_thrust(...): this folder's thrust.cu, which takes half a minute for each variant. Where a
# quick build leaves it out, its rungs hold their places on the ladder until they are asked for.
function(rungs_add_thrust)
  rungs_add_baseline(thrust.cu LATE ${ARGN})
  get_filename_component(problem "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  get_source_file_property(step thrust.cu RUNGS_STEP)
  if(NOT RUNGS_ALL_VARIANTS)
    foreach(name gpu/thrust gpu/thrust-cached)
      set_property(GLOBAL APPEND_STRING PROPERTY RUNGS_LATE_RUNGS
                   "{\"${problem}\", \"${name}\", \"gpu/${problem}/thrust.cu\", ${step}},\n")
    endforeach()
  endif()
endfunction()

rungs_add_kernel(runtime/scratch_sizes.cu)

list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
set_property(SOURCE runtime/backend.cu PROPERTY COMPILE_DEFINITIONS
             RUNGS_ARCHITECTURES="${architectures}")
rungs_add_part(runtime/backend.cu)
rungs_add_part(runtime/counting.cu)
rungs_add_part(runtime/nvml.cu)
rungs_add_part(runtime/timer.cu)
rungs_add_part(baselines/thrust_memory.cu)
rungs_add_rung(ceilings/traffic.cu)
rungs_add_rung(ceilings/arithmetic.cu)

# CUPTI is an optional part of the toolkit. Only its headers are needed here; it is loaded at run time.
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /.. OUTPUT_VARIABLE roots)
list(APPEND roots "${CUDAToolkit_BIN_DIR}/.." "${CUDAToolkit_BIN_DIR}/../extras/CUPTI")
set(cupti libcupti.so.${CUDAToolkit_VERSION_MAJOR})
find_path(cupti_headers cupti_range_profiler.h HINTS ${roots} PATH_SUFFIXES include NO_CACHE
          NO_DEFAULT_PATH)
find_path(cupti_folder ${cupti} HINTS ${roots} PATH_SUFFIXES lib64 lib NO_CACHE NO_DEFAULT_PATH)
if(NOT cupti_folder)
  set(cupti_folder "${CUDAToolkit_LIBRARY_DIR}")
endif()
if(cupti_headers)
  set(tracers runtime/launches.cu runtime/metrics.cu)
  set_property(SOURCE ${tracers} PROPERTY COMPILE_OPTIONS "-isystem=${cupti_headers}")
  set_property(SOURCE ${tracers} runtime/counting.cu PROPERTY COMPILE_DEFINITIONS
               RUNGS_CUPTI_NAME="${cupti}" RUNGS_CUPTI_FOLDER="${cupti_folder}")
  rungs_add_part(runtime/launches.cu)
  rungs_add_part(runtime/metrics.cu)
else()
  message(STATUS "CUPTI 12.6 or later was not found: `rungs profile` will count only on the CPU")
endif()

rungs_add_ladders()

# For CI, which compiles what a quick build leaves for later.
get_property(late GLOBAL PROPERTY RUNGS_LATE)
add_custom_target(late_baselines DEPENDS ${late})
