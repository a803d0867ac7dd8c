find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka was not found: the unit tests will report as skipped")
endif()

# A test that cannot run here exits with this status, and CTest reports it as skipped.
set(RUNGS_SKIP 77)

# rungs_unit_test(NAME[.TYPE] LIBRARY...) runs unit/NAME.c, compiled for that element type if any.
function(rungs_unit_test name)
  if(CMOCKA_FOUND)
    get_filename_component(source ${name} NAME_WE)
    add_executable(test_${name} "${PROJECT_SOURCE_DIR}/tests/unit/${source}.c")
    if(name MATCHES "\\.(.+)")
      target_compile_definitions(test_${name} PRIVATE
                                 RUNGS_VARIANT_HEADER="core/elements/${CMAKE_MATCH_1}.h")
    endif()
    target_link_libraries(test_${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
    add_test(NAME unit.${name} COMMAND test_${name})
  else()
    add_test(NAME unit.${name} COMMAND sh -c "echo cmocka is not installed; exit ${RUNGS_SKIP}")
  endif()
  set_tests_properties(unit.${name} PROPERTIES SKIP_RETURN_CODE ${RUNGS_SKIP} TIMEOUT 600)
endfunction()

# The CPU library is tested on each instruction set; unit.library_NAME has the widest.
get_property(cpu_library GLOBAL PROPERTY RUNGS_KERNELS)
list(FILTER cpu_library EXCLUDE REGEX "_gpu")
rungs_unit_test(pool rungs_support rungs_kernels_cpu_runtime_plain)
rungs_unit_test(library_threads rungs_support rungs::rungs)
if(CMOCKA_FOUND)
  add_custom_target(thread_tests DEPENDS test_pool test_library_threads) # for scripts/test-threads
endif()
foreach(name library_scan library_compact library_histogram library_rle library_reduce library_sort
             library_words
             library_select library_by_key library_segments
             library_bdi library_operator library_guest library_properties library_binning
             library_extremes)
  rungs_unit_test(${name} rungs_support ${cpu_library})
  set_tests_properties(unit.${name} PROPERTIES ENVIRONMENT RUNGS_ISA=avx512)
  if(CMOCKA_FOUND)
    foreach(isa avx2 plain)
      add_test(NAME unit.${name}.${isa} COMMAND test_${name})
      set_tests_properties(unit.${name}.${isa} PROPERTIES ENVIRONMENT RUNGS_ISA=${isa}
                           SKIP_RETURN_CODE ${RUNGS_SKIP} TIMEOUT 600)
    endforeach()
  endif()
endforeach()
if(CMOCKA_FOUND)
  foreach(name library_histogram library_binning)
    target_sources(test_${name} PRIVATE ../suites/histogram/reference.c)
  endforeach()
  target_sources(test_library_sort PRIVATE ../suites/sort/reference.c)
  target_link_libraries(test_library_sort PRIVATE OpenMP::OpenMP_C)
  target_link_libraries(test_library_guest PRIVATE OpenMP::OpenMP_C)
  foreach(header ../examples/operators/argmax ../examples/operators/recurrence operators/byte_xor
                 operators/padded_16 operators/triangle_12 operators/triangle_3)
    get_filename_component(name ${header} NAME)
    rungs_add_operator(test_library_operator ${name} ${header}.h CPU_ONLY)
  endforeach()
endif()

# Every cli/*.sh drives the program as a user would; see cli/harness.bash.
file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME cli.${name} COMMAND bash "${script}")
  set_tests_properties(cli.${name} PROPERTIES SKIP_RETURN_CODE ${RUNGS_SKIP} TIMEOUT 900
                       ENVIRONMENT "RUNGS=$<TARGET_FILE:rungs>;RUNGS_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

rungs_unit_test(ruler.f32 rungs_support m)
rungs_unit_test(ruler.f64 rungs_support m)
rungs_unit_test(support rungs_results)
rungs_unit_test(reasons rungs_results)
rungs_unit_test(cpu_counting rungs_timing rungs_support Threads::Threads)
if(CMOCKA_FOUND)
  target_sources(test_cpu_counting PRIVATE ../cpu/runtime/counting.c)
  target_link_options(test_cpu_counting PRIVATE LINKER:--wrap=syscall)
endif()
rungs_unit_test(machine rungs_results rungs_kernels_cpu_runtime_plain)
if(CMOCKA_FOUND)
  target_sources(test_machine PRIVATE ../cpu/runtime/machine.c ../cpu/runtime/model_name.c
                 ../driver/sweep/conditions.c)
endif()
add_subdirectory(fuzz)
rungs_unit_test(answers rungs_datasets)
rungs_unit_test(formats rungs_fuzzing)
rungs_unit_test(jpeg_endings rungs_datasets jpeg)
rungs_unit_test(mutation rungs_fuzzing)
rungs_unit_test(sample_files rungs_datasets)
rungs_unit_test(tables rungs_datasets)

add_executable(load_speed EXCLUDE_FROM_ALL load_speed.c)
target_link_libraries(load_speed PRIVATE rungs_datasets)
rungs_unit_test(generators rungs_generators OpenMP::OpenMP_C)
add_subdirectory(faulty)
rungs_unit_test(charts rungs_plots)

if(RUNGS_HAVE_CUDA)
  get_property(kernels GLOBAL PROPERTY RUNGS_KERNELS)
  add_executable(test_gpu_library gpu_library.cu ../gpu/scan/look-back.cu
                 ../gpu/compact/look-back.cu ../gpu/rle-encode/look-back.cu
                 ../gpu/sort/look-back.cu)
  target_link_libraries(test_gpu_library PRIVATE ${kernels} rungs_headers)
  target_compile_definitions(test_gpu_library PRIVATE RUNGS_VARIANT="u32" RUNGS_SUFFIX=u32
                             RUNGS_VARIANT_HEADER="core/operators/sum_u32.h")
  add_test(NAME gpu.library COMMAND test_gpu_library)
  set_tests_properties(gpu.library PROPERTIES SKIP_RETURN_CODE ${RUNGS_SKIP} TIMEOUT 900)
  include(gpu_passes.cmake)
endif()

# The tuned GPU kernels that the program links, for CI to compile for another architecture.
get_property(kernels GLOBAL PROPERTY RUNGS_KERNELS)
get_property(linked GLOBAL PROPERTY RUNGS_PROGRAM_OBJECTS)
add_custom_target(tuned_gpu_kernels)
foreach(kernel IN LISTS kernels)
  if(kernel MATCHES _gpu AND kernel IN_LIST linked)
    add_dependencies(tuned_gpu_kernels ${kernel})
  endif()
endforeach()
