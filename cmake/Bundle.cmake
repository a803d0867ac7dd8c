# rungs_bundle(TARGET PATTERN...) compiles the files that match into TARGET, as the table in
# driver/bundle.h. Patterns start at the project's root. The build runs this file as a script.

if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS "${LIST}" paths)
  set(code "#include \"driver/bundle.h\"\nconst bundled_file BUNDLE[] = {\n")
  foreach(path IN LISTS paths)
    file(READ "${ROOT}/${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND code "{\"${path}\", \"${bytes}\"},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "${code}{0}};\n")
  return()
endif()

function(rungs_bundle target)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE patterns)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
  list(TRANSFORM paths PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE inputs)
  list(JOIN paths "\n" lines)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/embedded/bundle")
  file(CONFIGURE OUTPUT "${stem}.txt" CONTENT "${lines}\n" @ONLY)
  add_custom_command(OUTPUT "${stem}.c"
                     COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DLIST=${stem}.txt"
                             "-DOUTPUT=${stem}.c" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                     DEPENDS ${inputs} "${stem}.txt" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                     COMMENT "Bundling headers, starters and sources" VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()
