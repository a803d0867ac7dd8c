# One line adds a rung or a library kernel. Everything here is an OBJECT library, because objects
# that register themselves would vanish from a static archive.

set(RUNGS_SUMS sum_u32 sum_u64 sum_f32 sum_f64)
set(RUNGS_OPERATORS ${RUNGS_SUMS} max_u32 affine)

# Adds SOURCE to this folder's objects for each variant, and lists them in the global COLLECTION.
function(rungs_add_objects collection source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPERATORS;ELEMENTS;LINK")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  list(TRANSFORM arg_OPERATORS PREPEND operators/)
  list(TRANSFORM arg_ELEMENTS PREPEND elements/)
  set(variants ${arg_OPERATORS} ${arg_ELEMENTS})
  if(NOT variants)
    set(variants plain)
  endif()
  foreach(variant IN LISTS variants)
    get_filename_component(name ${variant} NAME)
    string(MAKE_C_IDENTIFIER "${collection}_${folder}_${name}" target)
    string(TOLOWER ${target} target)
    if(NOT TARGET ${target})
      add_library(${target} OBJECT)
      target_link_libraries(${target} PRIVATE rungs_headers)
      if(NOT name STREQUAL plain)
        target_compile_definitions(${target} PRIVATE RUNGS_VARIANT="${name}" RUNGS_SUFFIX=${name}
                                   RUNGS_VARIANT_HEADER="core/${variant}.h")
      endif()
      set_property(GLOBAL APPEND PROPERTY ${collection} ${target})
    endif()
    target_sources(${target} PRIVATE ${source})
    target_link_libraries(${target} PRIVATE ${arg_LINK})
  endforeach()
endfunction()

# rungs_add_kernel(SOURCE [OPERATORS ...] [ELEMENTS ...] [LINK ...]): a part of librungs.
function(rungs_add_kernel source)
  rungs_add_objects(RUNGS_KERNELS ${source} ${ARGN})
endfunction()

# rungs_add_part(SOURCE ...): a part of the program that is neither a rung nor in librungs.
function(rungs_add_part source)
  if(RUNGS_PROGRAM)
    rungs_add_objects(RUNGS_PARTS ${source} ${ARGN})
  endif()
endfunction()

# rungs_add_rung(SOURCE ...): the order of these lines in a folder is the order of its ladder.
function(rungs_add_rung source)
  get_directory_property(step RUNGS_LAST_STEP)
  math(EXPR step "0${step} + 1")
  set_directory_properties(PROPERTIES RUNGS_LAST_STEP ${step})
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS
               RUNGS_STEP=${step} RUNGS_SOURCE="${path}")
  set_property(GLOBAL APPEND PROPERTY RUNGS_RUNG_SOURCES ${path})
  rungs_add_part(${source} ${ARGN})
endfunction()
