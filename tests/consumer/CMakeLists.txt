# A project that uses librungs: an installed one, or with -DRUNGS_URL=... one that it fetches.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

if(RUNGS_URL)
  include(FetchContent)
  FetchContent_Declare(rungs GIT_REPOSITORY "${RUNGS_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(rungs)
else()
  find_package(rungs 0.1 REQUIRED COMPONENTS ${RUNGS_COMPONENTS})
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE rungs::rungs)
install(TARGETS consumer)

if(RUNGS_EXAMPLES)
  add_executable(operators "${RUNGS_EXAMPLES}/library/operators.c")
  rungs_add_operator(operators argmax "${RUNGS_EXAMPLES}/operators/argmax.h")
  rungs_add_operator(operators recurrence "${RUNGS_EXAMPLES}/operators/recurrence.h")
endif()
