# Run at build time: writes OUTPUT, a header with the commit that SOURCE is at.
execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty --abbrev=12 --exclude=*
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  # For a copy of the tree without its history, as on an offline GPU node.
  set(commit "$ENV{RUNGS_COMMIT}")
endif()
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "#define RUNGS_COMMIT \"${commit}\"\n")
