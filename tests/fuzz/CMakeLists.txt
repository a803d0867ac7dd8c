add_library(rungs_fuzzing STATIC exercise.c seeds.c)
target_link_libraries(rungs_fuzzing PUBLIC rungs_datasets)

add_executable(write_seeds EXCLUDE_FROM_ALL write_seeds.c)
target_link_libraries(write_seeds PRIVATE rungs_fuzzing)

# scripts/fuzz builds these with Clang.
function(rungs_fuzzer parser extension)
  add_executable(fuzz_${parser} EXCLUDE_FROM_ALL target.c)
  target_compile_definitions(fuzz_${parser} PRIVATE FUZZ_EXTENSION="${extension}")
  target_link_libraries(fuzz_${parser} PRIVATE rungs_fuzzing)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endfunction()

rungs_fuzzer(npy npy)
rungs_fuzzer(bmp bmp)
rungs_fuzzer(pnm pnm)
rungs_fuzzer(table csv)

foreach(codec IN LISTS RUNGS_WORD_CODECS)
  add_executable(fuzz_${codec} EXCLUDE_FROM_ALL streams.c ../../suites/lines/reference.c
                 ../../suites/words/reference.c)
  target_compile_definitions(fuzz_${codec} PRIVATE RUNGS_SUFFIX=${codec}
                             RUNGS_VARIANT_HEADER="core/codecs/${codec}.h")
  target_link_libraries(fuzz_${codec} PRIVATE rungs_headers Threads::Threads
                        rungs_kernels_cpu_words_${codec} rungs_kernels_cpu_lines_plain
                        rungs_kernels_cpu_runtime_plain)
  target_compile_options(fuzz_${codec} PRIVATE -Wno-unknown-pragmas) # the reference has OpenMP's
  target_link_options(fuzz_${codec} PRIVATE -fsanitize=fuzzer)
endforeach()
