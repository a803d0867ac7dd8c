# rungs_bundle(TARGET PATTERN...) compiles the files that match into TARGET, as the table in
# driver/bundle.h. Patterns start at the project's root. The build runs this file as a script.

if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS "${LIST}" paths)
  set(code "#include \"driver/bundle.h\"\nconst bundled_file BUNDLE[] = {\n")
  foreach(path IN LISTS paths)
    if(EXISTS "${ROOT}/${path}")
      file(READ "${ROOT}/${path}" bytes HEX)
    else()
      file(READ "${FILLED}/${path}" bytes HEX)
    endif()
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND code "{\"${path}\", \"${bytes}\"},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "${code}{0}};\n")
  return()
endif()

# rungs_bundle_filled(TEMPLATE PATH) fills in a template's @VARIABLES@, and bundles it as PATH.
function(rungs_bundle_filled template path)
  configure_file("${template}" "${PROJECT_BINARY_DIR}/filled/${path}" @ONLY)
  set_property(GLOBAL APPEND PROPERTY RUNGS_FILLED "${path}")
endfunction()

function(rungs_bundle target)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE patterns)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
  list(TRANSFORM paths PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE inputs)
  get_property(filled GLOBAL PROPERTY RUNGS_FILLED)
  foreach(path IN LISTS filled)
    list(APPEND paths "${path}")
    list(APPEND inputs "${PROJECT_BINARY_DIR}/filled/${path}")
  endforeach()
  list(JOIN paths "\n" lines)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/embedded/bundle")
  file(CONFIGURE OUTPUT "${stem}.txt" CONTENT "${lines}\n" @ONLY)
  add_custom_command(OUTPUT "${stem}.c"
                     COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DLIST=${stem}.txt"
                             "-DFILLED=${PROJECT_BINARY_DIR}/filled" "-DOUTPUT=${stem}.c"
                             -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                     DEPENDS ${inputs} "${stem}.txt" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                     COMMENT "Bundling headers, starters and sources" VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()
