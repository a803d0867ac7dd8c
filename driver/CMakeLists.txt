file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(rungs ${sources})
get_property(objects GLOBAL PROPERTY RUNGS_PROGRAM_OBJECTS)
target_link_libraries(rungs PRIVATE ${objects} rungs_lessons rungs_model rungs_results rungs_plots
                                    OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
target_compile_definitions(rungs PRIVATE RUNGS_VERSION="${PROJECT_VERSION}"
                           RUNGS_C_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
# Plugins call rungs_register in the program.
set_target_properties(rungs PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                       ENABLE_EXPORTS ON)

rungs_embed(rungs explain_page_html explain/page.html)
# The sources are for demos, which replay the GPU in any build, and for compiling variants.
rungs_bundle(rungs gpu/*/*.cu gpu/*/*.cuh cpu/*/*.c cpu/*/*.cpp cpu/*/*.h
             common/include/*.h
             common/core/*.h common/core/*/*.h
             suites/*/*.h suites/*/include/core/*.h suites/*/describer.c examples/saxpy.* examples/operators/*.h
             suites/*/include/core/codecs/*.h suites/*/starter.c suites/*/starter.cu
             results/*/demo/results.csv results/*/demo/machine.txt results/*/demo/ladder.csv
             results/*/demo/counters.csv)
rungs_add_recipes(rungs)

add_custom_target(rungs_commit BYPRODUCTS commit.h
                  COMMAND ${CMAKE_COMMAND} "-DSOURCE=${PROJECT_SOURCE_DIR}"
                          "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.h"
                          -P "${PROJECT_SOURCE_DIR}/cmake/Commit.cmake")
add_dependencies(rungs rungs_commit)
target_include_directories(rungs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
