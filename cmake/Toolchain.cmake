# Languages, warnings, sanitizers and the choice of GPU architectures.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  # The build type is the enclosing project's. Where it has none, the kernels are still optimised.
  add_compile_options("$<$<CONFIG:>:-O3>")
endif()

if(RUNGS_PROGRAM)
  enable_language(CXX)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)

if(RUNGS_PLAIN_ONLY)
  add_compile_definitions(RUNGS_PLAIN_ONLY)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(RUNGS_X86 ON)
endif()

set(host "$<COMPILE_LANGUAGE:C,CXX>")
set(cuda "$<COMPILE_LANGUAGE:CUDA>")
add_compile_definitions("$<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>")
add_compile_options("$<${host}:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    "$<${cuda}:-Xcompiler=-Wall>")
# An unroll pragma is a hint, and Clang warns wherever it does not take one.
add_compile_options("$<$<COMPILE_LANG_AND_ID:C,Clang>:-Wno-pass-failed>")
# Fused multiply-adds would make answers depend on the compiler and the instruction set.
add_compile_options("$<${host}:-ffp-contract=off>")
if(RUNGS_WERROR)
  add_compile_options("$<${host}:-Werror>" "$<${cuda}:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()
if(RUNGS_SANITIZE)
  add_compile_options("$<${host}:-fsanitize=${RUNGS_SANITIZE};-fno-sanitize-recover=all;-g1>")
  add_link_options(-fsanitize=${RUNGS_SANITIZE})
endif()

set(RUNGS_WITHOUT_CARD portable CACHE STRING
    "The GPU architectures to build where there is no card: portable, one or none")
if(NOT RUNGS_WITHOUT_CARD MATCHES "^(portable|one|none)$")
  message(FATAL_ERROR "RUNGS_WITHOUT_CARD is portable, one or none, not '${RUNGS_WITHOUT_CARD}'")
endif()
set(RUNGS_SHORTENED "")
include("${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake")
if(RUNGS_CUDA)
  rungs_enable_cuda(RUNGS_HAVE_CUDA)
endif()

set(RUNGS_CCCL "" CACHE PATH "A folder with another CCCL (CUB and Thrust) than the toolkit's")
set(RUNGS_CCCL_INCLUDES "")
if(RUNGS_HAVE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  if(RUNGS_CCCL)
    # An installation or a wheel has one folder of headers, and a checkout has three.
    foreach(header cub/version.cuh thrust/version.h cuda/version)
      unset(folder)
      find_path(folder ${header} PATHS "${RUNGS_CCCL}" NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
                PATH_SUFFIXES cub thrust libcudacxx/include include/cccl include
                              nvidia/cu13/include/cccl nvidia/cuda_cccl/include)
      if(NOT folder)
        message(FATAL_ERROR "RUNGS_CCCL names ${RUNGS_CCCL}, which holds no ${header}")
      endif()
      list(APPEND RUNGS_CCCL_INCLUDES "${folder}")
    endforeach()
    list(REMOVE_DUPLICATES RUNGS_CCCL_INCLUDES)
    # Not as system folders, which would be searched after the toolkit's.
    foreach(folder IN LISTS RUNGS_CCCL_INCLUDES)
      add_compile_options("$<${cuda}:-I${folder}>")
    endforeach()
    message(STATUS "CCCL: ${RUNGS_CCCL_INCLUDES}")
  endif()
endif()
