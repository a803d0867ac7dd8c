# A script for scripts/lint. clang-tidy reads a file once for each of its compile commands, so this
# writes FOLDER/lint: a database with each file's first variant, and a float one too for the tuned
# kernels, whose code differs by type; and the list of those files.
cmake_minimum_required(VERSION 3.22)

file(READ "${FOLDER}/compile_commands.json" database)
string(REGEX MATCHALL "\n{\n[^\n]*\n[^\n]*\n[^}]*}" entries "${database}")
foreach(entry IN LISTS entries)
  string(JSON path GET "${entry}" file)
  cmake_path(IS_PREFIX FOLDER "${path}" generated)
  if(NOT generated AND (NOT path IN_LIST paths OR
                        (path MATCHES "/kernel\\.c$" AND entry MATCHES "RUNGS_SUFFIX=(sum_)?f32")))
    list(APPEND kept "${entry}")
    list(APPEND paths "${path}")
  endif()
endforeach()
if(NOT kept)
  message(FATAL_ERROR "found no compile commands in ${FOLDER}")
endif()

list(JOIN kept "," kept)
file(WRITE "${FOLDER}/lint/compile_commands.json" "[${kept}\n]\n")
list(REMOVE_DUPLICATES paths)
list(JOIN paths "\n" paths)
file(WRITE "${FOLDER}/lint/files" "${paths}\n")
