add_library(rungs_headers INTERFACE)
# A suite's include/ has the helpers that its plugins get too.
file(GLOB suite_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/suites/*/include")
target_include_directories(rungs_headers INTERFACE include . "${PROJECT_SOURCE_DIR}" ${suite_headers})

rungs_add_kernel(core/status.c)

if(NOT RUNGS_PROGRAM)
  return()
endif()

add_library(rungs_support STATIC
  support/alloc.c
  support/delimited.c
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
add_subdirectory(lessons)
add_subdirectory(model)
add_subdirectory(timing)
