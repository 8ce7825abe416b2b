# For the allocator's developers, so it is not installed.
dlhybrid_add_library(Optimum Cbc.cpp Formulation.cpp Optimum.cpp
  LINK DLHybridAllocator DLHybridSupport)
target_include_directories(DLHybridOptimum PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/lib/Allocator)
dlhybrid_add_tool(dlhybrid-optimum Main.cpp Report.cpp LINK DLHybridOptimum DLHybridModel)
