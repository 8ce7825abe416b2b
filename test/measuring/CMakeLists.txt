# The benchmark runs the default release's llc, which cannot load another's plugins.
if(NOT LLVM_VERSION_MAJOR EQUAL DLHYBRID_DEFAULT_LLVM)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Measuring WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND Python3::Interpreter -B -m unittest)
set_tests_properties(Measuring PROPERTIES LABELS unit
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/benchmark;PLUGINS=${PROJECT_BINARY_DIR}/lib")
