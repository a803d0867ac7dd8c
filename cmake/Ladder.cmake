# One line adds a rung or a library kernel. Everything here is an OBJECT library, because objects
# that register themselves would vanish from a static archive.
#
# A source with OPERATORS or ELEMENTS is compiled once for each of these variants, of which the
# first is the usual one. Every such compilation is also kept as a recipe, by which the program
# makes the variants that it lacks, and those of a user's operator, when they are first asked for.

set(RUNGS_SUMS sum_u32 sum_u64 sum_f32 sum_f64)
set(RUNGS_EXTREMES min_u32 min_i32 min_f32 min_f64 max_u32 max_i32 max_f32 max_f64)
set(RUNGS_OPERATORS ${RUNGS_SUMS} ${RUNGS_EXTREMES} affine)
set(RUNGS_WORD_CODECS fpc cpack)

# A row of the table in driver/variants/recipe.h.
function(rungs_add_recipe path variant header module)
  get_source_file_property(step "${PROJECT_SOURCE_DIR}/${path}" RUNGS_STEP)
  get_source_file_property(options "${PROJECT_SOURCE_DIR}/${path}" COMPILE_OPTIONS)
  if(NOT step)
    set(step 0)
  endif()
  list(APPEND options ${ARGN})
  list(REMOVE_ITEM options NOTFOUND)
  list(JOIN options " " options)
  set_property(GLOBAL APPEND_STRING PROPERTY RUNGS_RECIPES
               "{\"${path}\", \"${variant}\", \"${header}\", \"${module}\", ${step}, \"${options}\"},\n")
endfunction()

# Adds SOURCE to this folder's objects for each variant, and lists them in the global COLLECTION.
#   ALWAYS     variants besides the usual one that other folders need in the program
#   CODECS     variants that are each a problem of their own, and so are always built
#   LINK       targets whose RUNGS_FLAGS property says how to use them outside CMake
#   SIMD_BYTES the instruction set; see cpu/simd/vector.h
#   MODULE     a slow source that is compiled for those who ask for its rung, and not with its folder
#   LATE       so slow that a quick build leaves out even the usual variant
function(rungs_add_objects collection source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "LATE" "MODULE;SIMD_BYTES" "OPERATORS;ELEMENTS;CODECS;ALWAYS;LINK")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(path "${folder}/${source}")
  set(module "${folder}")
  if(arg_MODULE)
    set(module "${folder}/${arg_MODULE}")
  endif()
  set(flags)
  foreach(library IN LISTS arg_LINK)
    if(TARGET ${library})
      get_target_property(more ${library} RUNGS_FLAGS)
      list(APPEND flags ${more})
    endif()
  endforeach()
  if(RUNGS_PLAIN_ONLY)
    list(APPEND flags -DRUNGS_PLAIN_ONLY)
  endif()
  if(arg_SIMD_BYTES)
    list(APPEND flags -DSIMD_BYTES=${arg_SIMD_BYTES})
    set(source "${CMAKE_CURRENT_BINARY_DIR}/simd${arg_SIMD_BYTES}/${source}")
    file(CONFIGURE OUTPUT "${source}" CONTENT
         "#define SIMD_BYTES ${arg_SIMD_BYTES}\n#include \"${PROJECT_SOURCE_DIR}/${path}\"\n")
  endif()
  if(arg_OPERATORS)
    rungs_add_recipe(${path} "" "" ${module} ${flags})
  endif()
  if(collection STREQUAL RUNGS_KERNELS AND (arg_OPERATORS OR folder STREQUAL cpu/runtime))
    set_property(GLOBAL APPEND PROPERTY RUNGS_OPERATOR_SOURCES "${path}:${arg_SIMD_BYTES}")
  endif()

  list(TRANSFORM arg_OPERATORS PREPEND operators/)
  list(TRANSFORM arg_ELEMENTS PREPEND elements/)
  list(APPEND arg_ALWAYS ${arg_CODECS})
  list(TRANSFORM arg_CODECS PREPEND codecs/)
  set(variants ${arg_OPERATORS} ${arg_ELEMENTS} ${arg_CODECS})
  if(NOT variants)
    set(variants plain)
  endif()
  list(GET variants 0 usual)
  set(builds_all ${RUNGS_ALL_CPU_VARIANTS})
  if(folder MATCHES ^gpu)
    set(builds_all ${RUNGS_ALL_VARIANTS})
  endif()
  foreach(variant IN LISTS variants)
    get_filename_component(name ${variant} NAME)
    set(lists ${collection})
    set(prefix ${collection})
    if(builds_all OR name IN_LIST arg_ALWAYS OR (variant STREQUAL usual AND NOT arg_LATE))
      list(APPEND lists RUNGS_PROGRAM_OBJECTS)
    else()
      rungs_add_recipe(${path} ${name} core/${variant}.h ${module} ${flags})
      if(variant STREQUAL usual)
        set(prefix RUNGS_LATE)
        set(lists RUNGS_LATE)
      elseif(collection STREQUAL RUNGS_PARTS)
        continue()
      endif()
    endif()
    string(MAKE_C_IDENTIFIER "${prefix}_${folder}_${name}" target)
    string(TOLOWER ${target} target)
    if(NOT TARGET ${target})
      add_library(${target} OBJECT)
      if(prefix STREQUAL RUNGS_LATE)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
      endif()
      target_link_libraries(${target} PRIVATE rungs_headers)
      if(NOT name STREQUAL plain)
        target_compile_definitions(${target} PRIVATE RUNGS_VARIANT="${name}" RUNGS_SUFFIX=${name}
                                   RUNGS_VARIANT_HEADER="core/${variant}.h")
      endif()
      foreach(list IN LISTS lists)
        set_property(GLOBAL APPEND PROPERTY ${list} ${target})
      endforeach()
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
  set_property(SOURCE ${source} PROPERTY RUNGS_STEP ${step})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS
               RUNGS_STEP=${step} RUNGS_SOURCE="${path}")
  rungs_add_part(${source} ${ARGN})
endfunction()

# rungs_add_baseline(SOURCE ...): a rung made of another library, whose headers compile slowly.
function(rungs_add_baseline source)
  rungs_add_rung(${source} MODULE ${source} ${ARGN})
endfunction()

# rungs_add_ladders(): takes in every folder here that has a CMakeLists.txt.
function(rungs_add_ladders)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
