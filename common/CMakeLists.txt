add_library(rungs_headers INTERFACE)
target_include_directories(rungs_headers INTERFACE include . "${PROJECT_SOURCE_DIR}")

rungs_add_kernel(core/bdi.c)
rungs_add_kernel(core/status.c)

if(NOT RUNGS_PROGRAM)
  return()
endif()

add_library(rungs_support STATIC
  support/alloc.c
  support/failure.c
  support/files.c
  support/memory.c
  support/numbers.c
  support/suggest.c
  support/text.c
  support/utf8.c)
target_link_libraries(rungs_support PUBLIC rungs_headers m)

add_subdirectory(datasets)
add_subdirectory(results)
add_subdirectory(datasets/generators)
add_subdirectory(model)
add_subdirectory(timing)
