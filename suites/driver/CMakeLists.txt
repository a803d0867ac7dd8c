add_executable(rungs
  main.c
  cli/arguments.c
  cli/wrap.c
)
get_property(kernels GLOBAL PROPERTY RUNGS_KERNELS)
get_property(parts GLOBAL PROPERTY RUNGS_PARTS)
target_link_libraries(rungs PRIVATE ${kernels} ${parts} rungs_datasets rungs_results)
target_link_libraries(rungs PRIVATE rungs_plots)
target_compile_definitions(rungs PRIVATE RUNGS_VERSION="${PROJECT_VERSION}")
# Plugins call rungs_register in the program.
set_target_properties(rungs PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                       ENABLE_EXPORTS ON)
