cmake_minimum_required(VERSION 3.25)
project(DLHybrid VERSION 0.1.0 LANGUAGES NONE
  DESCRIPTION "A register allocator for LLVM")

option(DLHYBRID_WITH_TORCH "Build the parts that need libtorch" ${PROJECT_IS_TOP_LEVEL})
if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/Subproject.cmake)
  return()
endif()

enable_language(C CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
include(cmake/RequireLLVM.cmake)

# The tests are on by default only where they can run.
find_package(GTest QUIET)
find_program(DLHYBRID_LIT NAMES lit-${DLHYBRID_DEFAULT_LLVM} lit HINTS ${LLVM_TOOLS_BINARY_DIR})
set(can_test OFF)
if(GTest_FOUND AND DLHYBRID_LIT)
  set(can_test ON)
endif()
option(DLHYBRID_BUILD_TESTS "Build the test suites" ${can_test})
option(DLHYBRID_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Targets.cmake)
dlhybrid_add_subdirectories(lib)
dlhybrid_add_subdirectories(tools)
include(cmake/Install.cmake)
include(cmake/Packages.cmake)

if(DLHYBRID_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  dlhybrid_add_subdirectories(test/unit)
  dlhybrid_add_subdirectories(test)
endif()
include(cmake/Precompile.cmake)
