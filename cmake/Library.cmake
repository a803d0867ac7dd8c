# librungs: the same objects that the program's `tuned` rungs call.

get_property(kernels GLOBAL PROPERTY RUNGS_KERNELS)
add_library(rungs_library SHARED)
add_library(rungs::rungs ALIAS rungs_library)
target_link_libraries(rungs_library PRIVATE ${kernels})
target_include_directories(rungs_library INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common/include>")

# The version script also hides the CUDA runtime, so a caller may link another version of it.
set(exports "${PROJECT_SOURCE_DIR}/packaging/exports.map")
set_target_properties(rungs_library PROPERTIES
                      OUTPUT_NAME rungs EXPORT_NAME rungs
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      CUDA_RUNTIME_LIBRARY Static LINK_DEPENDS "${exports}")
# nodelete: the pool's threads outlive a dlclose, and must keep their code.
target_link_options(rungs_library PRIVATE "LINKER:--version-script=${exports}"
                    LINKER:--as-needed LINKER:-z,nodelete)
