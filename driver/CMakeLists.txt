add_executable(rungs
  main.c
  bundle.c
  cli/arguments.c
  cli/wrap.c
  commands/apply.c
  commands/check.c
  commands/compare.c
  commands/compare_gate.c
  commands/compare_print.c
  commands/demo.c
  commands/explain.c
  commands/grade.c
  commands/list.c
  commands/new.c
  commands/plot.c
  commands/report.c
  commands/run.c
  commands/saved_runs.c
  demo/cards.c
  demo/excerpt.c
  demo/listing.c
  demo/live.c
  demo/replay.c
  demo/screen.c
  explain/plain.c
  explain/save.c
  explain/svg.c
  explain/view.c
  grade/examine.c
  grade/sheet.c
  grade/target.c
  output/columns.c
  output/folder.c
  output/rows.c
  output/table.c
  plan/contenders.c
  plan/cross.c
  plan/dataset.c
  plan/plan.c
  plan/selection.c
  plan/validate.c
  plugin/build.c
  plugin/confine.c
  plugin/load.c
  sweep/admit.c
  sweep/ceiling_work.c
  sweep/child.c
  sweep/inspect.c
  sweep/machine.c
  sweep/measure.c
  sweep/outcome.c
  sweep/progress.c
  sweep/runner.c
  sweep/stage.c
  sweep/supervisor.c
  sweep/worker.c
)
get_property(objects GLOBAL PROPERTY RUNGS_PROGRAM_OBJECTS)
target_link_libraries(rungs PRIVATE ${objects} rungs_lessons rungs_model rungs_results rungs_plots
                                    OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
target_compile_definitions(rungs PRIVATE RUNGS_VERSION="${PROJECT_VERSION}"
                           RUNGS_C_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
# Plugins call rungs_register in the program.
set_target_properties(rungs PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                       ENABLE_EXPORTS ON)

rungs_embed(rungs explain_page_html explain/page.html)
# GPU sources are there in every build, for replaying a recorded demo.
rungs_bundle(rungs gpu/*/*.cu gpu/*/*.cuh cpu/*/*.c cpu/*/*.cpp cpu/*/*.h
             common/include/*.h
             common/core/portable.h suites/*/include/core/*.h
             suites/*/starter.c suites/*/starter.cu
             results/*/demo/results.csv results/*/demo/machine.txt results/*/demo/ladder.csv)

add_custom_target(rungs_commit BYPRODUCTS commit.h
                  COMMAND ${CMAKE_COMMAND} "-DSOURCE=${PROJECT_SOURCE_DIR}"
                          "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.h"
                          -P "${PROJECT_SOURCE_DIR}/cmake/Commit.cmake")
add_dependencies(rungs rungs_commit)
target_include_directories(rungs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
