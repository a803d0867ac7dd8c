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
