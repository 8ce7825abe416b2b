dlhybrid_add_library(Support
  Fatal.cpp Files.cpp FunctionPatterns.cpp Numbers.cpp Progress.cpp Text.cpp Tool.cpp)
set_source_files_properties(Tool.cpp PROPERTIES
  COMPILE_DEFINITIONS DLHYBRID_VERSION="${PROJECT_VERSION}")
