# How the project declares its libraries, tools and unit tests.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Installed tools still find an LLVM that is not in the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_library(DLHybridSettings INTERFACE)
target_include_directories(DLHybridSettings INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_include_directories(DLHybridSettings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
# No fused multiply-add: every host must compute the same bits. No RTTI: some
# hosts, such as rustc, have an LLVM without it.
set(flags -Wall -Wextra -ffp-contract=off -fno-rtti $<$<BOOL:${DLHYBRID_WERROR}>:-Werror>)
# Clang reports a deprecated call inside libstdc++ 12's own std::stable_sort.
list(APPEND flags $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC objects to LLVM's idiom `return std::move(Failure)`.
list(APPEND flags $<$<CXX_COMPILER_ID:GNU>:-Wno-redundant-move>)
option(DLHYBRID_ASSERTIONS "Check assertions in our code, whatever the build type" OFF)
list(APPEND flags $<$<BOOL:${DLHYBRID_ASSERTIONS}>:-UNDEBUG>)
target_compile_options(DLHybridSettings INTERFACE "$<BUILD_INTERFACE:${flags}>")

function(dlhybrid_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# dlhybrid_add_library(Name SOURCES... [PHASES folders...] [LINK libraries...]) makes
# DLHybridName. Each phase is a folder of sources that includes only earlier phases.
# It does not link LLVM, since the plugin takes LLVM from its host.
function(dlhybrid_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PHASES;LINK")
  add_library(DLHybrid${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  foreach(phase IN LISTS arg_PHASES)
    file(GLOB sources CONFIGURE_DEPENDS ${phase}/*.cpp)
    target_sources(DLHybrid${name} PRIVATE ${sources})
    target_include_directories(DLHybrid${name} PRIVATE .)
  endforeach()
  target_link_libraries(DLHybrid${name} PUBLIC DLHybridSettings ${arg_LINK})
endfunction()

# dlhybrid_add_tool(name SOURCES... [LINK libraries...])
function(dlhybrid_add_tool name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_LINK} DLHybridSupport LLVM)
endfunction()

# dlhybrid_add_unit_test(Name SOURCES... [SHARDS n] [LINK libraries...]) makes NameTests.
# A long suite runs as several shards, so that it does not leave cores idle.
function(dlhybrid_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SHARDS LINK)
  add_executable(${name}Tests ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
  target_compile_options(${name}Tests PRIVATE -O0)
  target_compile_definitions(${name}Tests PRIVATE
    DLHYBRID_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}Tests PRIVATE
    ${arg_LINK} DLHybridSupport LLVM GTest::gtest_main)
  if(NOT arg_SHARDS)
    add_test(NAME ${name}Tests COMMAND ${name}Tests)
    set_tests_properties(${name}Tests PROPERTIES LABELS unit)
    return()
  endif()
  math(EXPR last "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last})
    add_test(NAME ${shard}/${name}Tests COMMAND ${name}Tests)
    set_tests_properties(${shard}/${name}Tests PROPERTIES LABELS unit
      ENVIRONMENT "GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()
