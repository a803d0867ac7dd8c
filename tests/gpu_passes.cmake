# The GPU's passes at any length and alignment. Each test runs again as on a card with 64 KB.
function(rungs_gpu_pass_test name source)
  add_executable(test_gpu_${name} ${source})
  target_link_libraries(test_gpu_${name} PRIVATE ${ARGN} rungs_headers)
  add_test(NAME gpu.${name} COMMAND test_gpu_${name})
  add_test(NAME gpu.${name}.64kb COMMAND test_gpu_${name})
  set_tests_properties(gpu.${name} gpu.${name}.64kb PROPERTIES SKIP_RETURN_CODE ${RUNGS_SKIP}
                       TIMEOUT 900)
  set_tests_properties(gpu.${name}.64kb PROPERTIES ENVIRONMENT RUNGS_SHARED_KB=64)
endfunction()

rungs_gpu_pass_test(edges gpu_edges.cu ${kernels})
rungs_gpu_pass_test(select gpu_select.cu ${kernels})
rungs_gpu_pass_test(runs gpu_runs.cu ${kernels})
set(codec_kernels ${kernels})
list(FILTER codec_kernels INCLUDE REGEX "_(bdi|words|lines|runtime|suites|common)_|_gpu_plain")
rungs_gpu_pass_test(streams gpu_streams.cu ${codec_kernels} Threads::Threads)
rungs_gpu_pass_test(sort gpu_sort.cu rungs_kernels_gpu_sort_plain rungs_kernels_gpu_plain)
foreach(operator triangle_3 padded_16)
  rungs_gpu_pass_test(${operator} gpu_operator.cu rungs_kernels_gpu_plain)
  target_compile_definitions(test_gpu_${operator} PRIVATE RUNGS_USER_OPERATOR RUNGS_SUFFIX=user
                             RUNGS_VARIANT_HEADER="tests/operators/${operator}.h")
endforeach()
# Eight bytes that need only be aligned to four.
rungs_gpu_pass_test(affine gpu_operator.cu rungs_kernels_gpu_plain)
target_compile_definitions(test_gpu_affine PRIVATE RUNGS_SUFFIX=affine
                           RUNGS_VARIANT_HEADER="core/operators/affine.h")
foreach(operator triangle_3 padded_16)
  rungs_gpu_pass_test(segments_${operator} gpu_segments.cu rungs_kernels_gpu_plain
                      rungs_kernels_gpu_segments_plain)
  target_compile_definitions(test_gpu_segments_${operator} PRIVATE RUNGS_USER_OPERATOR
                             RUNGS_SUFFIX=user RUNGS_VARIANT_HEADER="tests/operators/${operator}.h")
endforeach()
# One that commutes.
rungs_gpu_pass_test(segments_sum gpu_segments.cu rungs_kernels_gpu_plain
                    rungs_kernels_gpu_segments_plain)
target_compile_definitions(test_gpu_segments_sum PRIVATE RUNGS_SUFFIX=sum_u32
                           RUNGS_VARIANT_HEADER="core/operators/sum_u32.h")
