dlhybrid_add_tool(list-register-classes ListRegisterClasses.cpp)
set_target_properties(list-register-classes PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
target_compile_options(list-register-classes PRIVATE -O0)
